package hustings.verify.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.Algorithm;
import hustings.model.HaltException;
import hustings.model.InvalidInputException;
import hustings.model.NodeState;
import hustings.model.network.Actor;
import hustings.model.network.Contents;
import hustings.model.network.Handlers;
import hustings.model.network.Input;
import hustings.model.network.SharedData;
import hustings.verify.json.Wire;
import hustings.verify.protocol.Effect;
import hustings.verify.protocol.EffectOutbox;
import hustings.verify.protocol.Implementation;
import hustings.verify.protocol.Init;
import hustings.verify.protocol.NodeStatus;
import hustings.verify.protocol.Question;
import hustings.verify.protocol.Reply;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An algorithm in this JVM, which sees only what the protocol would tell a program. Its messages
 * may be classes of its own with the same JSON.
 */
public final class JavaImplementation implements Implementation {
  private static final class ImplementationException extends HaltException {
    private static final long serialVersionUID = 1L;

    ImplementationException(String message, @Nullable Throwable cause) {
      super(message, cause);
    }
  }

  private record Playing(InitNode self, NodeState state, Reply reply) {}

  private final Algorithm<NodeState, Object> algorithm;
  private final MessageReader messages;
  private final Map<Contents, Integer> stateNumbers = new HashMap<>();

  /** The states that it may restart in, by their numbers; null if nothing outlives a crash. */
  private final @Nullable Map<Integer, NodeState> disks;

  private final List<Input> inputs = new ArrayList<>();
  private @Nullable Playing playing;
  private @Nullable SharedData shared;

  @SuppressWarnings("unchecked") // It meets only its own states, and messages made for it.
  public JavaImplementation(Algorithm<?, ?> algorithm) {
    this.algorithm = (Algorithm<NodeState, Object>) algorithm;
    messages = new MessageReader(algorithm);
    disks = NodeHistory.hasDisk(algorithm) ? new HashMap<>() : null;
  }

  @Override
  public String name() {
    return algorithm.spec().name();
  }

  @Override
  public Reply init(Init fresh, Question.Answers answers) {
    inputs.clear();
    return reply(
        fresh,
        () -> {
          InitNode self = new InitNode(fresh, NodeStatus.fresh(fresh.down()));
          NodeState state =
              disks == null || fresh.stored().isNull()
                  ? Handlers.callInitial(algorithm, self)
                  : Objects.requireNonNull(disks.get(fresh.stored().intValue()));
          return playing(self, state, List.of());
        });
  }

  @Override
  public Reply ask(Input input, Question.Answers answers) {
    Playing before = Objects.requireNonNull(playing, "init comes first");
    inputs.add(input);
    InitNode self = new InitNode(before.self().init(), before.self().status().after(input));
    long digest = Contents.hash(before.state()) + input.hashCode();
    Reply reply =
        reply(
            self.init(),
            () -> {
              Input own =
                  input instanceof Input.Receive receive
                      ? new Input.Receive(receive.port(), messages.convert(receive.message()))
                      : input;
              List<Effect> effects = new ArrayList<>();
              NodeState state =
                  Handlers.call(
                      algorithm,
                      self,
                      before.state(),
                      own,
                      new EffectOutbox(self, effects::add, outcomes -> toss(outcomes, answers)));
              return playing(self, state, effects);
            });
    if (digest != Contents.hash(before.state()) + input.hashCode()) {
      throw new InvalidInputException(
          name() + " changed a state or a message in place, on " + input + ". " + Actor.VALUES);
    }
    return reply;
  }

  private Playing playing(InitNode self, NodeState state, List<Effect> effects) {
    Reply done = Reply.of(effects, state);
    done.sends().forEach(send -> Objects.checkIndex(send.port(), self.ports()));
    JsonNode stored = null;
    if (disks != null) {
      NodeState kept =
          Objects.requireNonNull(
              algorithm.restart(new InitNode(self.init(), NodeStatus.fresh(List.of())), state),
              "restart() returned null");
      disks.put(number(kept), kept);
      stored = Wire.value(number(kept));
    }
    return new Playing(
        self,
        state,
        new Reply(
            done.effects(),
            done.leader(),
            done.candidate(),
            null,
            null,
            null,
            state.term(),
            stored,
            true,
            true));
  }

  private int number(NodeState state) {
    return stateNumbers.computeIfAbsent(new Contents(state), unused -> stateNumbers.size());
  }

  private static int toss(int outcomes, Question.Answers answers) {
    if (outcomes < 1) {
      throw new IllegalArgumentException("choose needs at least one outcome");
    }
    return (int) answers.to(Question.coin(outcomes));
  }

  private Reply reply(Init init, Supplier<Playing> handler) {
    Playing next;
    SharedData data = SharedData.of(algorithm, shared);
    shared = data;
    try {
      next = handler.get();
    } catch (Throwable e) {
      String thrown =
          e instanceof InvalidInputException ? e.toString() : Handlers.blame(e, handler);
      List<String> lines =
          new ArrayList<>(List.of(name() + " threw " + thrown, "  " + init.toJson()));
      inputs.forEach(input -> lines.add("  " + init.toJson(input)));
      throw new ImplementationException(String.join("\n", lines), e);
    } finally {
      data.requireUnchanged();
    }
    playing = next;
    return next.reply().withState(Wire.value(number(next.state())));
  }

  @Override
  public HaltException broken(String problem, String... details) {
    return new ImplementationException(problem + "\n" + String.join("\n", details), null);
  }
}
