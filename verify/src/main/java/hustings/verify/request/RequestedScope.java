package hustings.verify.request;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.InvalidInputException;
import hustings.model.Spec;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Selection;
import hustings.model.network.Starters;
import hustings.model.network.Terms;
import hustings.model.network.Timing;
import hustings.model.topology.Topology;
import hustings.verify.scope.IdOrders;
import hustings.verify.scope.NetworkList;
import hustings.verify.scope.NodeArgument;
import hustings.verify.scope.Numbers;
import hustings.verify.scope.QuorumPlanner;
import hustings.verify.scope.ScopeOptions;
import hustings.verify.scope.StandardNetworks;
import hustings.verify.scope.Sweep;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a request's options for networks, ids, starters and faults into a scope. */
public record RequestedScope(Request request) {
  private static final Pattern SETTING = Pattern.compile("(.+?)\\s*=\\s*(-?\\d{1,18})");

  /** Everything that the options ask for. */
  public ScopeOptions options(Algorithm<?, ?> algorithm) {
    IdOrders orders = request.find(Options.IDS);
    NetworkList given = request.find(Options.TOPOLOGY);
    OptionalInt nodes = orders == null ? OptionalInt.empty() : orders.nodes();
    List<Topology> networks =
        (given == null ? StandardNetworks.usual(algorithm, nodes) : given).topologies();
    boolean faultsGiven = request.given().keySet().stream().anyMatch(Option::setsFaults);
    Conditions conditions = conditions().with(damage(networks)).with(starters(networks));
    Spec spec = algorithm.spec();
    for (Option<?> option : List.of(Options.TERMS, Options.SETTLE_WITHIN)) {
      if (request.isGiven(option) && !spec.hasTerms()) {
        throw new InvalidInputException(
            "--"
                + option.name()
                + " is for leadership per term, which "
                + spec.name()
                + " does not declare");
      }
    }
    if (spec.quorum()
        && (request.kind() == Request.Kind.CHECK || request.kind() == Request.Kind.CONFORM)) {
      boolean budgetGiven = Fault.COUNTED.stream().map(Options::budget).anyMatch(request::isGiven);
      return new ScopeOptions(
          given,
          orders,
          withDefaults(conditions, QuorumPlanner.usual(spec)),
          each(),
          spec.hasTerms() ? faultsGiven : budgetGiven);
    }
    return new ScopeOptions(given, orders, conditions, each(), faultsGiven);
  }

  /** Each option replaces only its own part of the usual conditions. */
  private Conditions withDefaults(Conditions asked, Conditions usual) {
    Budget budget =
        Budget.of(
            kind -> (request.isGiven(Options.budget(kind)) ? asked : usual).budget().get(kind));
    boolean nobodyDown =
        !budget.allows(Fault.CRASH) && !request.isGiven(Options.budget(Fault.RECOVERY));
    Long most = request.find(Options.TERMS);
    Terms terms = usual.terms();
    return asked
        .with((request.isGiven(Options.STARTERS) ? asked : usual).starters())
        .with((request.isGiven(Options.LINKS) ? asked : usual).links())
        .with(timing(usual.timing()))
        .with(nobodyDown ? budget.with(Fault.RECOVERY, 0) : budget)
        .with(
            !terms.isBounded()
                ? terms
                : new Terms(
                    most == null ? terms.storm() : most,
                    most == null ? terms.calmFrom() : most,
                    request.get(Options.SETTLE_WITHIN)));
  }

  /** The usual timing, except where an option says otherwise. */
  public Timing timing(Timing usual) {
    Timing asked = conditions().timing();
    return Timing.PUNCTUAL
        .withEarly((request.isGiven(Options.TIMEOUTS) ? asked : usual).early())
        .withDelay((request.isGiven(Options.DELAY) ? asked : usual).delay())
        .withDrift((request.isGiven(Options.DRIFT) ? asked : usual).drift());
  }

  /** The one configuration, with no spare links added for changes, since a run needs only a few. */
  public Configuration only(Algorithm<?, ?> algorithm) {
    ScopeOptions asked = options(algorithm);
    Conditions still = asked.conditions().with(Budget.NONE);
    Sweep sweep =
        new ScopeOptions(asked.networks(), asked.ids(), still, asked.each(), true).sweep(algorithm);
    if (sweep.size() > 1) {
      throw new InvalidInputException(
          "this command takes one configuration, and the options give "
              + sweep.size()
              + "; only check takes a sweep");
    }
    Configuration only = sweep.get(0);
    return only.with(only.conditions().with(asked.conditions().budget()));
  }

  /** What a logged run may have met. An election with a quorum is never told of a cut or a loss. */
  public Conditions logged(Spec spec) {
    Conditions asked = conditions();
    boolean said =
        request.isGiven(Options.LINKS)
            || Stream.of(Fault.LOSS, Fault.DUPLICATE, Fault.CUT)
                .map(Options::budget)
                .anyMatch(request::isGiven);
    if (said || !spec.quorum()) {
      return asked;
    }
    Conditions usual = asked.with(QuorumPlanner.usual(spec).links());
    return usual.lossy() || !spec.survives(Fault.CUT)
        ? usual
        : usual.with(asked.budget().with(Fault.CUT, 1));
  }

  /** The links, timers and budgets, which mean the same on any network. */
  public Conditions conditions() {
    return new Conditions(
        Starters.ANY,
        request.get(Options.LINKS),
        Timing.PUNCTUAL
            .withEarly(request.get(Options.TIMEOUTS) == Options.Timeouts.EARLY)
            .withDelay(request.get(Options.DELAY))
            .withDrift(request.get(Options.DRIFT)),
        Budget.of(kind -> request.get(Options.budget(kind))),
        Damage.NONE,
        selection(),
        Terms.UNBOUNDED);
  }

  private Selection selection() {
    return settings(request.get(Options.SET)).judging(request.get(Options.PROPERTIES));
  }

  /** Reads the values of {@code --set}. */
  public static Selection settings(List<String> given) {
    Selection selection = Selection.USUAL;
    for (String setting : given) {
      Matcher parts = SETTING.matcher(setting);
      if (!parts.matches()) {
        throw new InvalidInputException(
            "--set '" + setting + "' is not a name and a whole number, such as range=4");
      }
      selection = selection.set(parts.group(1), Long.parseLong(parts.group(2)));
    }
    return selection;
  }

  /** What is to be tried at every node or link. */
  public Set<Sweep.Each> each() {
    Set<Sweep.Each> each = EnumSet.noneOf(Sweep.Each.class);
    for (Sweep.Each what : Sweep.Each.values()) {
      Option<String> option =
          switch (what) {
            case STARTER -> Options.STARTERS;
            case FAILED -> Options.FAILED;
            case CRASHED -> Options.CRASHED;
            case DOWN -> Options.DOWN;
          };
      if ("each".equals(request.find(option))) {
        each.add(what);
      }
    }
    return each;
  }

  /** The damage at places that were named. */
  public Damage damage(List<Topology> networks) {
    String down = place(Options.DOWN);
    return new Damage(
        NodeArgument.resolve("--failed", place(Options.FAILED), networks),
        NodeArgument.resolve("--crashed", place(Options.CRASHED), networks),
        NodeArgument.resolve("--absent", request.find(Options.ABSENT), networks),
        down == null ? List.of() : Numbers.indexes(down, "--down", "a link's index, or each"));
  }

  /** An option's nodes or links, unless it is not given or is {@code each}. */
  public @Nullable String place(Option<String> option) {
    String value = request.find(option);
    return "each".equals(value) ? null : value;
  }

  Starters starters(List<Topology> networks) {
    String who = request.text(Options.STARTERS, request.kind() == Request.Kind.RUN ? "all" : "any");
    return switch (who) {
      case "any", "each" -> Starters.ANY;
      case "all" -> Starters.ALL;
      default -> Starters.of(NodeArgument.resolve("--starters", who, networks));
    };
  }
}
