package hustings.verify.jpf;

import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** Shorthand for ASM. Methods are named as in source, such as {@code "int size()"}. */
final class Bytecode {
  private Bytecode() {}

  static ClassWriter newClass(int flags, String name, String parent, String... interfaces) {
    ClassWriter writer = new ClassWriter(flags);
    writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, name, null, parent, interfaces);
    return writer;
  }

  static GeneratorAdapter method(ClassVisitor owner, int access, Method method) {
    return new GeneratorAdapter(access, method, null, null, owner);
  }

  /** Calls a static method. */
  static void call(GeneratorAdapter code, Class<?> owner, String method) {
    code.invokeStatic(Type.getType(owner), Method.getMethod(method));
  }

  /** Returns what is on the stack, if the method returns anything. */
  static void end(GeneratorAdapter code) {
    code.returnValue();
    code.endMethod();
  }
}
