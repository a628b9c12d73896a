package hustings.verify.vectors;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * What instrumented code calls just before it branches; public only for that. A jump's two outcomes
 * are numbered {@code first} and, if it is taken, {@code first + 1}.
 */
public final class Probes {
  private static final ThreadLocal<BitSet> TAKEN = ThreadLocal.withInitial(BitSet::new);

  private Probes() {}

  /** The outcomes of the branches in some work on this thread. */
  static BitSet during(Runnable work) {
    TAKEN.get().clear();
    work.run();
    return (BitSet) TAKEN.get().clone();
  }

  public static void reach(int outcome) {
    TAKEN.get().set(outcome);
  }

  /** The opcode is one of those that compare two ints. */
  public static void compare(int a, int b, int opcode, int first) {
    boolean jumps =
        switch (opcode) {
          case Opcodes.IF_ICMPEQ -> a == b;
          case Opcodes.IF_ICMPNE -> a != b;
          case Opcodes.IF_ICMPLT -> a < b;
          case Opcodes.IF_ICMPGE -> a >= b;
          case Opcodes.IF_ICMPGT -> a > b;
          default -> a <= b;
        };
    reach(jumps ? first + 1 : first);
  }

  @SuppressWarnings("ReferenceEquality") // As the jump does.
  public static void compare(@Nullable Object a, @Nullable Object b, int opcode, int first) {
    reach((a == b) == (opcode == Opcodes.IF_ACMPEQ) ? first + 1 : first);
  }
}
