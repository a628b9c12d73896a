package hustings.verify.jpf;

import static hustings.verify.jpf.Copier.OBJECT;
import static hustings.verify.jpf.Copier.OBJECTS;
import static hustings.verify.jpf.Copier.SLOTS;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.List;
import java.util.Set;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** Writes the class whose {@code main} JPF runs: it builds a copy of a task, and runs that. */
final class EntryPoint {
  static final String NAME = "HustingsMain";

  private static final Type SELF = Type.getObjectType(NAME);

  /** Keeps each method well below the limit of 64 kB. */
  private static final int STATEMENTS_A_METHOD = 500;

  private final Copier copier = new Copier(SELF);
  private final Copier.Code task;

  EntryPoint(Runnable task) throws JpfException {
    this.task = copier.reference(task);
  }

  /** Refuses a task that cannot be rebuilt, before any work goes into checking it. */
  static void requireCopyable(Runnable task) throws JpfException {
    new EntryPoint(task).bytes();
  }

  /** The loaders of the classes that the task holds objects of. */
  Set<ClassLoader> loaders() {
    return copier.loaders();
  }

  byte[] bytes() throws JpfException {
    ClassWriter type = Bytecode.newClass(ClassWriter.COMPUTE_MAXS, NAME, OBJECT.getInternalName());
    type.visitField(ACC_STATIC, SLOTS, OBJECTS.getDescriptor(), null, null);
    GeneratorAdapter main =
        Bytecode.method(type, ACC_PUBLIC | ACC_STATIC, Method.getMethod("void main(String[])"));
    main.push(copier.slots());
    main.newArray(OBJECT);
    main.putStatic(SELF, SLOTS, OBJECTS);
    List<Copier.Code> statements = copier.statements();
    for (int first = 0; first < statements.size(); first += STATEMENTS_A_METHOD) {
      Method method = Method.getMethod("void build" + first + "()");
      GeneratorAdapter part = Bytecode.method(type, ACC_STATIC, method);
      statements
          .subList(first, Math.min(statements.size(), first + STATEMENTS_A_METHOD))
          .forEach(statement -> statement.accept(part));
      Bytecode.end(part);
      main.invokeStatic(SELF, method);
    }
    task.accept(main);
    // What stays reachable makes every one of JPF's steps slower.
    main.push((String) null);
    main.putStatic(SELF, SLOTS, OBJECTS);
    main.invokeInterface(Type.getType(Runnable.class), Method.getMethod("void run()"));
    Bytecode.end(main);
    try {
      return type.toByteArray();
    } catch (ClassTooLargeException e) {
      throw new JpfException("the configuration is too large to hand to JPF", e);
    }
  }
}
