package hustings.verify.jpf;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.H_INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.NEW;

import hustings.model.network.Handlers;
import hustings.verify.jpf.driver.Report;
import hustings.verify.jpf.driver.Values;
import java.io.Serializable;
import java.lang.invoke.LambdaMetafactory;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * Replaces the calls that JPF runs wrongly or lacks. Every lambda becomes a plain class: JPF never
 * boxes or widens for one, so that {@code Long::compare} gets two references for one long, and
 * gives it a name that an anonymous class may have.
 */
final class CallRewriter extends ClassVisitor {
  private static final Type OBJECT = Type.getType(Object.class);
  private static final String HANDLERS = Type.getInternalName(Handlers.class);
  private static final String MAKE = "make";

  /** The classes that it has written, by internal name. */
  final Map<String, byte[]> lambdas = new LinkedHashMap<>();

  private String self = "";
  private boolean changed;

  CallRewriter(ClassVisitor next) {
    super(ASM9, next);
  }

  boolean hasChanged() {
    return changed;
  }

  @Override
  public void visit(
      int version, int access, String name, String signature, String parent, String[] interfaces) {
    self = name;
    super.visit(version, access, name, signature, parent, interfaces);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    return new MethodVisitor(
        ASM9, super.visitMethod(access, name, descriptor, signature, exceptions)) {
      @Override
      public void visitMethodInsn(
          int opcode, String owner, String called, String type, boolean isInterface) {
        switch (owner + "." + called) {
          case "java/lang/String.formatted" ->
              super.visitMethodInsn(
                  INVOKESTATIC, owner, "format", "(Ljava/lang/String;" + type.substring(1), false);
          case "jdk/internal/access/SharedSecrets.getJavaUtilCollectionAccess" -> {
            // What JDK 17 keeps there, for Stream.toList. JPF does not check access.
            String access = "java/util/ImmutableCollections$Access$1";
            super.visitTypeInsn(NEW, access);
            super.visitInsn(DUP);
            super.visitMethodInsn(INVOKESPECIAL, access, "<init>", "()V", false);
            changed = true;
          }
          case "jdk/internal/access/JavaLangAccess.join" -> {
            super.visitMethodInsn(
                INVOKESTATIC,
                Type.getInternalName(Values.class),
                called,
                "(Ljava/lang/Object;" + type.substring(1),
                false);
            changed = true;
          }
          default -> {
            boolean blames =
                self.equals(HANDLERS) && owner.equals(HANDLERS) && called.equals("describe");
            super.visitMethodInsn(
                opcode,
                blames ? Type.getInternalName(Report.class) : owner,
                called,
                type,
                isInterface);
          }
        }
      }

      @Override
      public void visitInvokeDynamicInsn(
          String called, String type, Handle bootstrap, Object... arguments) {
        if (bootstrap.getOwner().equals("java/lang/invoke/LambdaMetafactory")) {
          Lambda lambda =
              new Lambda(
                  self + "$Lambda" + lambdas.size(),
                  called,
                  Type.getMethodType(type),
                  (Type) arguments[0],
                  (Handle) arguments[1],
                  (Type) arguments[2]);
          lambdas.put(lambda.name, lambda.bytes(markers(arguments)));
          changed = true;
          super.visitMethodInsn(INVOKESTATIC, lambda.name, MAKE, type, false);
        } else {
          super.visitInvokeDynamicInsn(called, type, bootstrap, arguments);
        }
      }
    };
  }

  /**
   * One lambda or method reference.
   *
   * @param factory from what it captures to its interface
   * @param erased the type of the interface's method
   * @param actual the same with its type variables filled in
   */
  private record Lambda(
      String name, String method, Type factory, Type erased, Handle body, Type actual) {
    /** What the body takes, its receiver included. */
    Type[] taken() {
      Stream<Type> receiver =
          body.getTag() == H_INVOKESTATIC || body.getTag() == H_NEWINVOKESPECIAL
              ? Stream.empty()
              : Stream.of(Type.getObjectType(body.getOwner()));
      return Stream.concat(receiver, Arrays.stream(Type.getArgumentTypes(body.getDesc())))
          .toArray(Type[]::new);
    }

    Type given() {
      return body.getTag() == H_NEWINVOKESPECIAL
          ? Type.getObjectType(body.getOwner())
          : Type.getReturnType(body.getDesc());
    }

    byte[] bytes(Stream<String> markers) {
      Type self = Type.getObjectType(name);
      Type[] captured = factory.getArgumentTypes();
      ClassWriter type =
          Bytecode.newClass(
              ClassWriter.COMPUTE_MAXS,
              name,
              OBJECT.getInternalName(),
              Stream.concat(Stream.of(factory.getReturnType().getInternalName()), markers)
                  .distinct()
                  .toArray(String[]::new));
      Method empty = Method.getMethod("void <init>()");
      GeneratorAdapter constructor = Bytecode.method(type, ACC_PUBLIC, empty);
      constructor.loadThis();
      constructor.invokeConstructor(OBJECT, empty);
      Bytecode.end(constructor);

      GeneratorAdapter make =
          Bytecode.method(type, ACC_PUBLIC | ACC_STATIC, new Method(MAKE, factory.getDescriptor()));
      make.newInstance(self);
      make.dup();
      make.invokeConstructor(self, empty);
      for (int index = 0; index < captured.length; index++) {
        type.visitField(0, "arg$" + index, captured[index].getDescriptor(), null, null);
        make.dup();
        make.loadArg(index);
        make.putField(self, "arg$" + index, captured[index]);
      }
      Bytecode.end(make);

      GeneratorAdapter code =
          Bytecode.method(type, ACC_PUBLIC, new Method(method, erased.getDescriptor()));
      if (body.getTag() == H_NEWINVOKESPECIAL) {
        code.newInstance(given());
        code.dup();
      }
      for (int index = 0; index < captured.length; index++) {
        code.loadThis();
        code.getField(self, "arg$" + index, captured[index]);
      }
      for (int index = 0; index < erased.getArgumentCount(); index++) {
        code.loadArg(index);
        convert(code, actual.getArgumentTypes()[index], taken()[captured.length + index]);
      }
      int opcode =
          switch (body.getTag()) {
            case H_INVOKESTATIC -> INVOKESTATIC;
            case H_INVOKEVIRTUAL -> INVOKEVIRTUAL;
            case H_INVOKEINTERFACE -> INVOKEINTERFACE;
            default -> INVOKESPECIAL;
          };
      // JPF would look for an interface's private method in the receiver's class.
      boolean isPrivate = opcode == INVOKEINTERFACE && body.getName().startsWith("lambda$");
      code.visitMethodInsn(
          isPrivate ? INVOKESPECIAL : opcode,
          body.getOwner(),
          body.getName(),
          body.getDesc(),
          body.isInterface());
      if (erased.getReturnType().getSort() != Type.VOID) {
        convert(code, given(), actual.getReturnType());
      }
      Bytecode.end(code);
      return type.toByteArray();
    }
  }

  /** The further interfaces of a lambda that is cast to several. */
  private static Stream<String> markers(Object[] arguments) {
    boolean serializable =
        arguments.length > 3 && ((int) arguments[3] & LambdaMetafactory.FLAG_SERIALIZABLE) != 0;
    return Stream.concat(
            Arrays.stream(arguments),
            serializable ? Stream.of(Type.getType(Serializable.class)) : Stream.empty())
        .filter(each -> each instanceof Type type && type.getSort() == Type.OBJECT)
        .map(type -> ((Type) type).getInternalName());
  }

  private static boolean isReference(Type type) {
    return type.getSort() >= Type.ARRAY;
  }

  private static void convert(GeneratorAdapter code, Type from, Type to) {
    if (isReference(from) && isReference(to)) {
      code.checkCast(to);
    } else if (isReference(to)) {
      code.valueOf(from);
    } else if (!isReference(from)) {
      code.cast(from, to);
    } else if (from.getClassName().equals("java.lang.Character")) {
      code.unbox(Type.CHAR_TYPE);
      code.cast(Type.CHAR_TYPE, to);
    } else {
      code.unbox(to);
    }
  }
}
