package hustings.verify.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.network.Input;
import hustings.model.network.NoReply;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import hustings.verify.program.ProgramState.ProgramNode;
import hustings.verify.protocol.Init;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How replies are learnt in bulk, by several threads, and once for many configurations. */
class ReplyCacheTest {
  /** Its state is the set of the messages below 4 that it has had. One blank is the test's. */
  private static final String COLLECTOR =
      """
      import json, os, sys, time
      for line in sys.stdin:
          given = json.loads(line)
          message = given.get("message")
          if given["type"] == "init":
              had, heard = set(), 0
          heard += 1
          had |= {message} & {0, 1, 2, 3}
          reply = {"state": sorted(had)}
          %s
          print(json.dumps(reply), flush=True)
      """;

  private static final List<Input> MESSAGES =
      IntStream.range(0, 7)
          .<Input>mapToObj(each -> new Input.Receive(0, Wire.value(each)))
          .toList();

  private static Program collector(String blank) {
    List<String> command = List.of("python3", "-S", "-c", COLLECTOR.formatted(blank));
    return new Program("collector", command, Program.REPLY_TIMEOUT);
  }

  private static Init node(String name, long id) {
    return new Init(name, id, List.of(1L, 2L), List.of(1L, 2L), List.of(), Json.object());
  }

  private static ProgramState after(ReplyCache replies, ProgramState from, int... messages) {
    ProgramState state = from;
    for (int message : messages) {
      state = replies.answer(state, MESSAGES.get(message), question -> 1, false, false).to();
    }
    return state;
  }

  private static ProgramState prefetched(ReplyCache replies) {
    ProgramState fresh = replies.node(node("a", 1)).fresh;
    replies.prefetch(fresh, MESSAGES, false, states -> true);
    return fresh;
  }

  /** Message 4 changes only one state, where it is wrongly guessed to change nothing. */
  @Test
  void aPrefetchKeepsEveryReplyForTheStateThatGaveIt() {
    try (Program program =
        collector("if message == 4 and had == {0, 1}: had.add(3); reply['state'] = [0, 1, 3]")) {
      ReplyCache replies = new ReplyCache(program);
      ProgramState fresh = prefetched(replies);

      assertThat(replies.takeNewAnswers()).hasSize((1 + 16) * MESSAGES.size());
      assertThat(after(replies, fresh, 0, 1, 4, 5)).hasToString("[0,1,3]");
      assertThat(after(replies, fresh, 4, 2, 6, 0, 4)).hasToString("[0,2]");
      assertThat(replies.takeNewAnswers()).isEmpty();
      replies.hangUp();
    }
  }

  @Test
  void aQuestionAmongPrefetchedInputsIsAskedAgainAlone() {
    try (Program program =
        collector(
            "if message == 4 and had == {0, 1}: print('{\"choose\":2}', flush=True);"
                + " reply['leader'] = json.loads(input())['value']")) {
      ReplyCache replies = new ReplyCache(program);

      assertThat(after(replies, prefetched(replies), 0, 1, 4).leader()).hasValue(1);
      assertThat(replies.failures.any()).isFalse();
      replies.hangUp();
    }
  }

  @Test
  void aFailureAmongThemIsBlamedOnItsOwnInputAndOnlyOnceItIsNeeded() {
    try (Program program = collector("assert (message, had) != (5, {0, 1})")) {
      ReplyCache replies = new ReplyCache(program);
      ProgramState state = after(replies, prefetched(replies), 0, 1, 4, 6);

      assertThat(replies.failures.any()).isFalse();
      assertThatThrownBy(() -> after(replies, state, 5)).isInstanceOf(NoReply.class);
      assertThatThrownBy(replies.failures::requireNone).hasMessageContaining("\"message\":5");
    }
  }

  @Test
  void aPrefetchComparesTheRepliesThatItRepeats() {
    try (Program program = collector("reply['candidate'] = heard > 3")) {
      assertThatThrownBy(() -> prefetched(new ReplyCache(program)))
          .isInstanceOf(BrokenProgramException.class)
          .hasMessageContaining("in the same \"state\"");
    }
  }

  /** Neither reply comes until both have been asked for. */
  @Test
  void twoThreadsAskTwoNodesAtOnce(@TempDir Path folder) {
    String meet =
        "if message == 0: os.chdir('%s'); open(str(os.getpid()), 'w');"
            + " list(iter(lambda: time.sleep(0.01) or len(os.listdir()), 2))";
    try (Program program = collector(meet.formatted(folder))) {
      ReplyCache replies = new ReplyCache(program);
      ProgramState one = replies.node(node("a", 1)).fresh;
      ProgramState other = replies.node(node("b", 2)).fresh;
      CompletableFuture<ProgramState> first =
          CompletableFuture.supplyAsync(() -> after(replies, one, 0));

      assertThat(List.of(after(replies, other, 0), first.join()))
          .allSatisfy(state -> assertThat(state).hasToString("[0]"));
      replies.hangUp();
    }
  }

  @Test
  void aNodeIsKnownByWhatItIsToldAndNotByItsPlace() {
    try (Program program = collector("pass")) {
      ReplyCache replies = new ReplyCache(program);
      ProgramNode node = replies.node(node("node 0", 1));

      assertThat(replies.node(node("node 1", 1))).isSameAs(node);
      assertThat(replies.node(node("node 0", 2))).isNotSameAs(node);
    }
  }
}
