package hustings.verify.jpf;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import hustings.model.network.Contents;
import hustings.model.network.Fingerprinted;
import hustings.verify.jpf.driver.Values;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * Gives a record plain bytecode for its generated {@code equals}, {@code hashCode} and {@code
 * toString}, on which JPF would end the path in silence, and makes it {@link Fingerprinted}. Any
 * other class passes through.
 */
final class RecordRewriter extends ClassVisitor {
  private static final Type OBJECT = Type.getType(Object.class);
  private static final String PREFIX = "hustings$";

  private final Map<String, Type> fields = new LinkedHashMap<>();
  private final Set<Method> replaced = new LinkedHashSet<>();
  private Type self = OBJECT;
  private String simpleName = "";
  private boolean isRecord;

  RecordRewriter(ClassVisitor next) {
    super(ASM9, next);
  }

  @Override
  public void visit(
      int version, int access, String name, String signature, String parent, String[] interfaces) {
    self = Type.getObjectType(name);
    simpleName = name.substring(name.lastIndexOf('/') + 1);
    isRecord = "java/lang/Record".equals(parent);
    String[] all =
        Stream.concat(
                Stream.of(interfaces),
                isRecord ? Stream.of(Type.getInternalName(Fingerprinted.class)) : Stream.empty())
            .toArray(String[]::new);
    super.visit(version, access, name, signature, parent, all);
  }

  @Override
  public void visitInnerClass(String name, String outer, String innerName, int access) {
    if (name.equals(self.getInternalName())) {
      simpleName = innerName;
    }
    super.visitInnerClass(name, outer, innerName, access);
  }

  @Override
  public FieldVisitor visitField(
      int access, String name, String descriptor, String signature, @Nullable Object value) {
    if ((access & ACC_STATIC) == 0) {
      fields.put(name, Type.getType(descriptor));
    }
    return super.visitField(access, name, descriptor, signature, value);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    return new MethodVisitor(
        ASM9, super.visitMethod(access, name, descriptor, signature, exceptions)) {
      @Override
      public void visitInvokeDynamicInsn(
          String called, String type, Handle bootstrap, Object... arguments) {
        if (bootstrap.getOwner().equals("java/lang/runtime/ObjectMethods")) {
          replaced.add(new Method(PREFIX + called, type));
          super.visitMethodInsn(INVOKESTATIC, self.getInternalName(), PREFIX + called, type, false);
        } else {
          super.visitInvokeDynamicInsn(called, type, bootstrap, arguments);
        }
      }
    };
  }

  @Override
  public void visitEnd() {
    for (Method method : replaced) {
      GeneratorAdapter code = Bytecode.method(cv, ACC_PRIVATE | ACC_STATIC, method);
      switch (method.getName()) {
        case PREFIX + "equals" -> writeEquals(code);
        case PREFIX + "hashCode" -> writeHashCode(code);
        default -> writeToString(code);
      }
      Bytecode.end(code);
    }
    if (isRecord) {
      writeFingerprint();
    }
    super.visitEnd();
  }

  private void writeEquals(GeneratorAdapter code) {
    Label unequal = code.newLabel();
    code.loadArg(1);
    code.instanceOf(self);
    code.ifZCmp(GeneratorAdapter.EQ, unequal);
    fields.forEach(
        (name, type) -> {
          // Boxed, floating-point numbers compare as they do in a record.
          boolean asObjects = type.getSort() >= Type.FLOAT && type.getSort() != Type.LONG;
          for (int argument = 0; argument < 2; argument++) {
            code.loadArg(argument);
            code.checkCast(self);
            code.getField(self, name, type);
            if (asObjects) {
              code.valueOf(type);
            }
          }
          if (asObjects) {
            Bytecode.call(code, Objects.class, "boolean equals(Object, Object)");
            code.ifZCmp(GeneratorAdapter.EQ, unequal);
          } else {
            code.ifCmp(type, GeneratorAdapter.NE, unequal);
          }
        });
    code.push(true);
    code.returnValue();
    code.mark(unequal);
    code.push(false);
  }

  private void writeHashCode(GeneratorAdapter code) {
    code.push(0);
    for (Map.Entry<String, Type> field : fields.entrySet()) {
      pushBoxed(code, field);
      Bytecode.call(code, Values.class, "int recordHash(int, Object)");
    }
  }

  private void writeToString(GeneratorAdapter code) {
    code.push(simpleName + "[");
    String separator = "";
    for (Map.Entry<String, Type> field : fields.entrySet()) {
      code.push(separator + field.getKey() + "=");
      pushBoxed(code, field);
      Bytecode.call(code, Values.class, "String recordText(String, String, Object)");
      separator = ", ";
    }
    code.push("]");
    code.invokeVirtual(Type.getType(String.class), Method.getMethod("String concat(String)"));
  }

  private void pushBoxed(GeneratorAdapter code, Map.Entry<String, Type> field) {
    code.loadArg(0);
    code.getField(self, field.getKey(), field.getValue());
    code.valueOf(field.getValue());
  }

  private void writeFingerprint() {
    GeneratorAdapter code =
        Bytecode.method(cv, ACC_PUBLIC, Method.getMethod("long hustingsFingerprint()"));
    code.push(Contents.seed(self.getClassName()));
    fields.forEach(
        (name, type) -> {
          code.loadThis();
          code.getField(self, name, type);
          if (type.getSort() <= Type.INT) {
            code.cast(Type.INT_TYPE, Type.LONG_TYPE);
          } else if (type.getSort() != Type.LONG) {
            code.valueOf(type);
            Bytecode.call(code, Contents.class, "long hash(Object)");
          }
          code.push(Contents.seed(name));
          code.math(GeneratorAdapter.MUL, Type.LONG_TYPE);
          code.math(GeneratorAdapter.ADD, Type.LONG_TYPE);
        });
    Bytecode.call(code, Contents.class, "long mix(long)");
    Bytecode.end(code);
  }
}
