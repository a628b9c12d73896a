package hustings.verify.program;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.Algorithm;
import hustings.model.Bound;
import hustings.model.InvalidInputException;
import hustings.model.Knowledge;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Requirement;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.Input;
import hustings.model.network.NoReply;
import hustings.model.network.NodeView;
import hustings.verify.Fingerprint;
import hustings.verify.json.Wire;
import hustings.verify.program.ProgramState.ProgramNode;
import hustings.verify.program.ProgramState.Transition;
import hustings.verify.protocol.Init;
import hustings.verify.protocol.Question;
import hustings.verify.trace.ExternalAlgorithm;
import hustings.verify.trace.SpecJson;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An outside program as one more algorithm. Any number of threads may use it. Get one from {@link
 * #of}.
 *
 * @param statesRepeat its reply to {@code start} had a {@code state}
 * @param isLenient it is given inputs that perhaps no execution has
 */
public record ProgramAlgorithm(
    ReplyCache replies,
    Spec spec,
    List<Requirement<ProgramState>> properties,
    boolean statesRepeat,
    boolean networkKnown,
    boolean isLenient)
    implements ExternalAlgorithm<ProgramState, Object>, Fingerprint.Custom {
  private ProgramAlgorithm(
      ReplyCache replies,
      Spec spec,
      List<Requirement<ProgramState>> properties,
      boolean statesRepeat,
      boolean networkKnown) {
    this(replies, spec, properties, statesRepeat, networkKnown, false);
  }

  /**
   * Asks the program what it declares and whether it gives {@code state}. The caller closes the
   * program, and calls {@link #audit} before trusting a verdict.
   *
   * @param like assumptions and promises to hold it to, in place of those that it declares
   * @param winner the winner to hold it to, whatever else is said
   * @param sample a configuration of the kind that will be checked, to take a node from; it must
   *     choose no properties or parameters, which are not known yet
   */
  public static ProgramAlgorithm of(
      Program program,
      @Nullable Spec like,
      @Nullable Winner winner,
      Function<Algorithm<?, ?>, Configuration> sample) {
    ReplyCache replies = new ReplyCache(program);
    Function<Spec, ProgramNode> init =
        assumed -> {
          Spec spec = held(program, assumed, winner);
          return starter(
              sample.apply(new ProgramAlgorithm(replies, spec, List.of(), false, false)), replies);
        };
    Spec promised =
        like == null ? Declarations.ask(program, init) : Declarations.beside(like, program, init);
    Spec spec = held(program, promised, winner);
    ProgramNode node = init.apply(promised);
    JsonNode declares = node.initReply.declares();
    boolean networkKnown = like != null || (declares != null && declares.has("network"));
    List<Requirement<ProgramState>> properties = ProgramProperties.declaredBy(node, spec, replies);
    try {
      Transition start =
          replies.answer(node.fresh, Input.START, Question.Answers.ZERO, spec.lateStarts(), false);
      return new ProgramAlgorithm(replies, spec, properties, start.to().hasState(), networkKnown);
    } catch (NoReply e) {
      // The failure is kept, and an engine will show the way to it.
      return new ProgramAlgorithm(replies, spec, properties, true, networkKnown);
    }
  }

  private static Spec held(Program program, Spec base, @Nullable Winner winner) {
    // Every init lists the members, and this way all nodes share one list.
    Stream<Knowledge> knowledge =
        Stream.concat(base.knowledge().stream(), Stream.of(Knowledge.MEMBERS));
    return base.variant("program '" + program.name() + "'")
        .winner(Objects.requireNonNullElse(winner, base.winner()))
        .knows(knowledge.distinct().toArray(Knowledge[]::new))
        .build();
  }

  private static ProgramNode starter(Configuration configuration, ReplyCache replies) {
    int first =
        IntStream.range(0, configuration.nodes())
            .filter(index -> Actor.initial(configuration, index).canStart())
            .findFirst()
            .orElseThrow(() -> new InvalidInputException("no node can start an election"));
    return replies.node(Init.of(configuration, first));
  }

  @Override
  public ProgramAlgorithm lenient() {
    return new ProgramAlgorithm(replies, spec, properties, statesRepeat, networkKnown, true);
  }

  /**
   * Makes sure of what a verdict rests on: a sample of the replies since the last audit, and every
   * reply in its trace. A new process must then repeat some of them, and no reply may be left over.
   *
   * @throws BrokenProgramException if the program contradicts itself, or has replied too often
   */
  public void audit(@Nullable Trace trace) {
    failures().requireNone();
    spotCheck(null);
    replies.hangUp();
    if (trace == null) {
      Audit.sample(replies, replies.firstAnswers());
    } else {
      Audit.confirm(replies, trace);
    }
    replies.hangUp();
  }

  /** The part of an audit that needs no new process. */
  void spotCheck(@Nullable Trace trace) {
    Audit.sample(replies, replies.takeNewAnswers());
    if (trace != null) {
      Audit.confirm(replies, trace);
    }
  }

  @Override
  public void prefetch(NodeState from, List<Input> inputs, LongPredicate goOn) {
    if (from instanceof ProgramState state) {
      replies.prefetch(state, inputs, spec.lateStarts(), goOn);
    }
  }

  @Override
  public void failedIn(Trace trace) {
    failures().shownBy(trace);
  }

  Failures failures() {
    return replies.failures;
  }

  /** What has been taken on trust. */
  public List<String> trusted() {
    List<String> trusted = new ArrayList<>();
    if (statesRepeat || replies.trustedState()) {
      trusted.add("the program's state was trusted, and spot-checked");
    }
    if (replies.trustedIdleRounds()) {
      trusted.add("a decided node that is silent for a round was trusted to stay so");
    }
    return trusted;
  }

  @Override
  public String fingerprint() {
    String bound = spec.bound().map(Bound::formula).orElse("");
    return Fingerprint.ofText(
        replies.name() + NamedFiles.fingerprints(replies.name()) + SpecJson.write(this) + bound);
  }

  @Override
  public ProgramState initial(Node self) {
    return replies.node(init(self)).fresh;
  }

  @Override
  public ProgramState restart(Node self, ProgramState state) {
    return replies.node(init(self).withStored(state.stored())).fresh;
  }

  @Override
  public boolean votes(Node self) {
    return replies.node(init(self)).initReply.votes();
  }

  @Override
  public boolean stands(Node self) {
    return replies.node(init(self)).initReply.stands();
  }

  private static Init init(Node self) {
    NodeView view = (NodeView) self;
    return Init.of(view.configuration(), view.index(), self);
  }

  /** A restart is worked out at the crash, before it is known which links will be down. */
  private ProgramState relinked(ProgramNode restarted, Node self, Input first) {
    Set<Integer> down = new TreeSet<>(Wire.downPorts(self));
    if (first instanceof Input.Notice notice) {
      boolean unused = notice.up() ? down.add(notice.port()) : down.remove(notice.port());
    }
    return restarted.relinked.computeIfAbsent(
            List.copyOf(down), ports -> replies.node(restarted.init.withDown(ports)))
        .fresh;
  }

  @Override
  public ProgramState react(Node self, ProgramState state, Input input, Outbox<Object> out) {

    boolean restarted = state.isFresh() && !state.stored().isNull();
    ProgramState from = restarted ? relinked(state.node, self, input) : state;
    Transition answer =
        replies.answer(from, input, Question.Answers.of(out), spec.lateStarts(), isLenient);
    if (state.isFresh()) {
      answer.from().node.initReply.effects().forEach(effect -> effect.applyTo(out));
    }
    answer.reply().effects().forEach(effect -> effect.applyTo(out));
    return answer.to();
  }

  /** The networks to put it on where none are given: rings, if it says nothing of its network. */
  public Networks usualNetworks() {
    return networkKnown || spec.networks() != Networks.ANY ? spec.networks() : Networks.RING;
  }
}
