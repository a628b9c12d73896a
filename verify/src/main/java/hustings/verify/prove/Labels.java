package hustings.verify.prove;

import java.util.Arrays;
import java.util.BitSet;

/** The distinct pairs of input and effect on some edges of a local graph. */
final class Labels {
  private final BitSet[] effectsByInput;

  Labels(LocalGraph graph) {
    effectsByInput = new BitSet[graph.inputs().size()];
    Arrays.setAll(effectsByInput, input -> new BitSet());
  }

  void add(int input, int effect) {
    effectsByInput[input].set(effect);
  }

  int[] effectsOf(int input) {
    return effectsByInput[input].stream().toArray();
  }
}
