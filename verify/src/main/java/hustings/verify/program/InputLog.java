package hustings.verify.program;

import hustings.verify.program.Pipes.Ending;
import hustings.verify.program.Pipes.Heard;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The latest inputs that a process has had. A second reply may be noticed long after it was
 * written, and these let it be traced to its input.
 */
final class InputLog {
  private static final int INPUTS_KEPT = 1000;
  private static final int INPUTS_SHOWN = 6;
  private static final Duration LONGEST_SEARCH = Duration.ofSeconds(10);

  /** An input that had two replies, with the first, and the second. */
  record Culprit(Exchange exchange, String extra) {}

  private List<Exchange> older = List.of();
  private List<Exchange> newer = new ArrayList<>();
  private int nodeBegan;

  /** Call it before each {@code init}: what is kept must begin with one. */
  void beginNode() {
    if (newer.size() >= INPUTS_KEPT) {
      older = newer;
      newer = new ArrayList<>();
    }
    nodeBegan = newer.size();
  }

  void add(Exchange exchange) {
    newer.add(exchange);
  }

  /** The inputs that the present node had before its last one, as lines of an error message. */
  List<String> before() {
    List<Exchange> earlier = newer.subList(nodeBegan, Math.max(nodeBegan, newer.size() - 1));
    int skipped = Math.max(0, earlier.size() - INPUTS_SHOWN);
    List<String> lines =
        new ArrayList<>(skipped == 0 ? List.of() : List.of("(" + skipped + " more)"));
    earlier.stream().skip(skipped).forEach(each -> lines.add(Exchange.abridged(each.input())));
    return Exchange.labelled("before:", lines);
  }

  /** Bisects, in new processes, for the first input after which a reply is left over. */
  @Nullable Culprit findDoubleReply(List<String> command, Duration timeout) {
    List<Exchange> all = new ArrayList<>(older);
    all.addAll(newer);
    Instant end = Instant.now().plus(LONGEST_SEARCH);
    Culprit found = null;
    int innocent = 0;
    int guilty = all.size() + 1;
    while (guilty - innocent > 1) {
      // It is most often an early one, so the search doubles before it halves.
      int count = Math.min(2 * innocent + 4, (innocent + guilty) / 2);
      Culprit culprit = leftOver(all.subList(0, count), command, timeout, end);
      if (Instant.now().isAfter(end)) {
        return null;
      } else if (culprit == null) {
        innocent = count;
      } else {
        guilty = count;
        found = culprit;
      }
    }
    return found;
  }

  private static @Nullable Culprit leftOver(
      List<Exchange> inputs, List<String> command, Duration timeout, Instant end) {
    Pipes pipes;
    try {
      pipes = new Pipes(command);
    } catch (IOException e) {
      return null;
    }
    try {
      Exchange last = Exchange.NONE;
      for (Exchange exchange : inputs) {
        Heard heard = pipes.exchange(exchange.input(), List.of(), timeout);
        if (heard.ending() != Ending.LINE || Instant.now().isAfter(end)) {
          return heard.ending() == Ending.UNASKED ? new Culprit(last, heard.text()) : null;
        }
        last = new Exchange(exchange.node(), exchange.input(), heard.text());
      }
      Heard surplus = pipes.hangUp();
      return surplus.isReply() ? new Culprit(last, surplus.text()) : null;
    } finally {
      pipes.kill();
    }
  }
}
