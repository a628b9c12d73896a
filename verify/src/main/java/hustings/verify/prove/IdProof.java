package hustings.verify.prove;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.verify.Engine;
import hustings.verify.Limits;
import hustings.verify.Reason;
import hustings.verify.Result;
import hustings.verify.Scopes;
import hustings.verify.ids.AbstractNode;
import hustings.verify.ids.IdLayout;
import hustings.verify.ids.IdUsage;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A proof on abstract ids. It takes a configuration as an example, and speaks of all that are like
 * it. Whatever it does not know, it refuses.
 */
public abstract sealed class IdProof implements Engine permits AssignmentProof, RingProof {
  static final int MOST_ORDERS = 5_000;

  private static final Set<String> CALLS =
      Set.of(
          "Node.id",
          "Node.ports",
          "Node.isUp",
          "Outbox.send",
          "Outbox.sendAll",
          "Outbox.sendAllExcept");
  private static final Set<String> HANDLERS =
      Set.of(
          "spec",
          "initial",
          "start",
          "receive",
          "linkDown",
          "linkUp",
          "round",
          "timeout",
          "restart");
  private static final Set<String> SETTINGS =
      Set.of(
          "name",
          "summary",
          "networks",
          "winner",
          "announces",
          "startsAll",
          "lateStarts",
          "survives",
          "bound",
          "flaw",
          "starters",
          "links",
          "timing",
          "selection",
          "parameters",
          "budget");

  /** Proves it, and hands over each abstract node whose graph the proof rests on. */
  public final Result check(
      Configuration configuration, Limits limits, Consumer<LocalMachine<?>> machines) {
    IdUsage usage = IdUsage.of(configuration.algorithm());
    Result result =
        Prover.attempt(
            configuration,
            refusal(configuration, usage),
            () -> prove(AbstractNode.roomy(configuration), usage, limits, machines));
    Reason why = result.why();
    return (why == null
            ? result
            : result.withReason(
                new Reason(why.words().replaceAll(" \\(id \\d+\\)", ""), why.reached())))
        .withScope(scope(configuration));
  }

  @Override
  public final Result check(Configuration configuration, Limits limits) {
    return check(configuration, limits, machine -> {});
  }

  /** What the proof is about, in words. */
  private String scope(Configuration configuration) {
    return Scopes.describe(configuration, networks(configuration), AssignmentProof.WORDS);
  }

  /** Why the proof does not apply, if it does not. */
  private Optional<String> refusal(Configuration configuration, IdUsage usage) {
    String proof = "the proof for " + subject();
    if (!usage.isOpaque()) {
      return Optional.of(
          proof + " needs handlers that only copy and compare ids, but " + usage.where());
    }
    Spec spec = configuration.spec();
    List<String> obstacles = new ArrayList<>();
    usage
        .contractCalls()
        .forEach(
            (call, line) -> {
              if (!CALLS.contains(call) && !alsoCovered().contains(call)) {
                obstacles.add(call + ", which " + line + " calls");
              }
            });
    obstacles.addAll(unknown(spec, Spec.of(spec.name(), spec.networks()).build()));
    obstacles.addAll(unknown(configuration.conditions(), Conditions.DEFAULT));
    if (configuration.conditions().lossy()) {
      obstacles.add("lossy links");
    }
    if (!configuration.conditions().budget().with(Fault.DUPLICATE, 0).isSpent()) {
      obstacles.add("faults during the election, other than duplicates");
    }
    for (String name : unknownMethods(configuration.algorithm())) {
      if (!name.equals("properties")) {
        obstacles.add("an algorithm that declares " + name + "()");
      }
    }
    Prover.unproved(configuration).ifPresent(obstacles::add);

    obstacle(configuration).ifPresent(obstacles::add);
    return obstacles.stream().findFirst().map(first -> proof + " does not cover " + first);
  }

  /** Whether each order of ids stands for every assignment that is in that order. */
  public static boolean isOrderEnough(Algorithm<?, ?> algorithm) {
    return unknownMethods(algorithm).isEmpty() && IdUsage.of(algorithm).isOpaque();
  }

  /** What an algorithm declares beside its spec and handlers, whose code is not analysed. */
  private static List<String> unknownMethods(Algorithm<?, ?> algorithm) {
    List<Method> own = List.of(algorithm.getClass().getMethods());
    return Stream.of(Algorithm.class.getMethods())
        .filter(method -> !HANDLERS.contains(method.getName()) && !own.contains(method))
        .map(Method::getName)
        .toList();
  }

  /** The components of a record that are not known here, and are not as by default. */
  private List<String> unknown(Record given, Record usual) {
    List<String> unknown = new ArrayList<>();
    for (RecordComponent component : given.getClass().getRecordComponents()) {
      String name = component.getName();
      try {
        Method read = component.getAccessor();
        if (!SETTINGS.contains(name)
            && !alsoCovered().contains(name)
            && !Objects.equals(read.invoke(given), read.invoke(usual))) {
          unknown.add("the setting '" + name + "'");
        }
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("cannot read " + component, e);
      }
    }
    return unknown;
  }

  /** Tries each rule for the winner that would keep the algorithm's promise. */
  private Result prove(
      Configuration configuration,
      IdUsage usage,
      Limits limits,
      Consumer<LocalMachine<?>> machines) {
    Winner promised = configuration.spec().winner();
    UnclosedProofException first = null;
    for (Winner rule :
        promised == Winner.ANY ? List.of(Winner.MAX, Winner.MIN) : List.of(promised)) {
      try {
        List<LocalMachine<?>> used = new ArrayList<>();
        Result result = prove(configuration, rule, usage.layout(), limits, used);
        used.forEach(machines);
        return result;
      } catch (UnclosedProofException e) {
        first = first == null ? e : first;
      }
    }
    throw Objects.requireNonNull(first);
  }

  static Result holds(Configuration configuration, String links) {
    return Prover.holds(
        configuration, links, "that handlers only copy and compare ids (their bytecode shows it)");
  }

  abstract Result prove(
      Configuration configuration,
      Winner rule,
      IdLayout layout,
      Limits limits,
      List<LocalMachine<?>> machines);

  abstract String subject();

  abstract String networks(Configuration configuration);

  /** The calls, declarations and conditions that this proof covers, beside those that both do. */
  abstract Set<String> alsoCovered();

  abstract Optional<String> obstacle(Configuration configuration);
}
