package hustings.verify.objects;

import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Rewrites a class so that its timers, executors, random numbers and clock are the checker's. Left
 * alone, a timer would never fire and a lease never lapse, and the verdict would be on other code.
 */
final class Redirects {
  private static final String CALLS = Type.getInternalName(SuppliedCalls.class);

  private static final Map<String, String> CLASSES =
      Map.of(
          "java/util/Timer", Type.getInternalName(SuppliedTimer.class),
          "java/util/TimerTask", Type.getInternalName(SuppliedTimer.Task.class),
          "java/util/concurrent/ThreadLocalRandom", Type.getInternalName(SuppliedRandom.class));

  private static final Set<String> OWNERS =
      Set.of(
          "java/lang/System",
          "java/lang/Math",
          "java/lang/StrictMath",
          "java/time/Clock",
          "java/util/Collections",
          "java/util/concurrent/Executors");

  private static final Set<String> REPLACED =
      Stream.of(SuppliedCalls.class.getDeclaredMethods())
          .filter(method -> Modifier.isPublic(method.getModifiers()))
          .map(method -> method.getName() + Type.getMethodDescriptor(method))
          .collect(Collectors.toSet());

  /** By what the call begins with. {@link NodeHost} hears of other ways to a thread. */
  private static final Map<String, Pattern> ESCAPES =
      Map.of(
          "sleeps", Pattern.compile("java/(lang/Thread|util/concurrent/TimeUnit)\\.sleep\\("),
          "ends the process", Pattern.compile("java/lang/(System|Runtime)\\.(exit|halt)\\("),
          "starts a process",
              Pattern.compile("java/lang/(ProcessBuilder\\.start|Runtime\\.exec)\\("),
          "opens a socket",
              Pattern.compile(
                  "java/(net/\\w*Socket\\.<init>|nio/channels/\\w*(Socket|Datagram)Channel\\.open)\\("),
          "draws random bytes",
              Pattern.compile(
                  "java/(util/UUID\\.randomUUID|security/SecureRandom\\.next|util/SplittableRandom\\.<init>\\(\\))"),
          "reads a calendar",
              Pattern.compile(
                  "java/(util/Calendar\\.getInstance|time/\\w+\\.now\\(Ljava/time/ZoneId;)"),
          "uses the JDK's own threads",
              Pattern.compile(
                  "java/util/concurrent/(ForkJoinPool\\.commonPool|Complet\\w+\\.(\\w+Async\\((?!.*/Executor;\\))|delayedExecutor|orTimeout|completeOnTimeout))"));

  private Redirects() {}

  /** With {@code own}, the class also reports that it has been initialized. */
  static byte[] rewrite(byte[] bytes, boolean own) {
    ClassNode type = new ClassNode();
    new ClassReader(bytes)
        .accept(new ClassRemapper(type, new SimpleRemapper(Opcodes.ASM9, CLASSES)), 0);
    for (MethodNode method : type.methods) {
      // In a subclass's constructor, the call is to super.
      String parent = method.name.equals("<init>") ? type.superName : "";
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof MethodInsnNode call && call.owner.startsWith("java/")) {
          redirect(call, method.instructions, parent);
        } else if (instruction instanceof InvokeDynamicInsnNode reference) {
          Stream.iterate(0, index -> index < reference.bsmArgs.length, index -> index + 1)
              .forEach(index -> reference.bsmArgs[index] = redirected(reference.bsmArgs[index]));
        }
      }
    }
    if (own && type.fields.stream().anyMatch(field -> Modifier.isStatic(field.access))) {
      reportInitialization(type);
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.accept(writer);
    return writer.toByteArray();
  }

  private static void redirect(MethodInsnNode call, InsnList code, String parent) {
    String whole = call.owner + "." + call.name + call.desc;
    if (isReplaced(call.owner, call.name, call.desc)) {
      call.owner = CALLS;
    } else if (whole.equals("java/util/Random.<init>()V") && !parent.equals(call.owner)) {
      code.insert(call, supplied("unseeded", "(Ljava/util/Random;)Ljava/util/Random;"));
    } else if (whole.equals("java/util/Date.<init>()V")) {
      code.insertBefore(call, supplied("currentTimeMillis", "()J"));
      call.desc = "(J)V";
    } else if (isNow(call.owner, call.name, call.desc)) {
      code.insertBefore(call, supplied("systemUTC", "()Ljava/time/Clock;"));
      call.desc = "(Ljava/time/Clock;" + call.desc.substring(1);
    } else {
      ESCAPES.forEach(
          (deed, pattern) -> {
            if (pattern.matcher(whole).lookingAt()) {
              code.insertBefore(call, new LdcInsnNode(deed));
              code.insertBefore(call, supplied("escape", "(Ljava/lang/String;)V"));
            }
          });
    }
  }

  /** A method reference, such as {@code System::nanoTime}. */
  private static Object redirected(Object argument) {
    return argument instanceof Handle to
            && (isReplaced(to.getOwner(), to.getName(), to.getDesc())
                || (to.getOwner().equals("java/time/Instant")
                    && isNow(to.getOwner(), to.getName(), to.getDesc())))
        ? new Handle(Opcodes.H_INVOKESTATIC, CALLS, to.getName(), to.getDesc(), false)
        : argument;
  }

  private static boolean isReplaced(String owner, String name, String descriptor) {
    return OWNERS.contains(owner) && REPLACED.contains(name + descriptor);
  }

  private static boolean isNow(String owner, String name, String descriptor) {
    return owner.startsWith("java/time/") && name.equals("now") && descriptor.startsWith("()");
  }

  private static void reportInitialization(ClassNode type) {
    if (type.methods.stream().noneMatch(method -> method.name.equals("<clinit>"))) {
      MethodNode empty = new MethodNode(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
      empty.instructions.add(new InsnNode(Opcodes.RETURN));
      type.methods.add(empty);
    }
    InsnList code =
        type.methods.stream()
            .filter(method -> method.name.equals("<clinit>"))
            .findAny()
            .orElseThrow()
            .instructions;
    for (AbstractInsnNode instruction : code.toArray()) {
      if (instruction.getOpcode() == Opcodes.RETURN) {
        code.insertBefore(instruction, new LdcInsnNode(Type.getObjectType(type.name)));
        code.insertBefore(instruction, supplied("initialized", "(Ljava/lang/Class;)V"));
      }
    }
  }

  private static MethodInsnNode supplied(String name, String descriptor) {
    return new MethodInsnNode(Opcodes.INVOKESTATIC, CALLS, name, descriptor, false);
  }
}
