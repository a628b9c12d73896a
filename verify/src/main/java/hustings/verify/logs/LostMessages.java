package hustings.verify.logs;

import hustings.model.network.Input;
import hustings.model.network.Outcome;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The messages that a reading has lost. A link may have copied one first, so it can still arrive
 * until that link changes or its node restarts.
 */
record LostMessages(List<Outcome.Posted> items) {
  static final LostMessages NONE = new LostMessages(List.of());

  LostMessages with(int node, int port, Input item) {
    return new LostMessages(
        Stream.concat(items.stream(), Stream.of(new Outcome.Posted(node, port, item))).toList());
  }

  /** Those that may still arrive after a node's line. */
  LostMessages after(int node, LogLine entry) {
    if (items.isEmpty() || !(entry.isInit() || entry.input() instanceof Input.Notice)) {
      return this;
    }
    return new LostMessages(
        items.stream()
            .filter(lost -> lost.node() != node || !(entry.isInit() || lost.port() == entry.port()))
            .toList());
  }

  /** The one that a node's line receives. */
  Optional<Input> receivedBy(int node, LogLine entry) {
    return items.stream()
        .filter(lost -> lost.node() == node && lost.port() == entry.port())
        .map(Outcome.Posted::item)
        .filter(item -> PartialExecution.matches(item, entry))
        .findFirst();
  }
}
