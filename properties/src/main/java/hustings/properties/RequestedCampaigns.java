package hustings.properties;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.InvalidInputException;
import hustings.model.Networks;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.topology.Topology;
import hustings.verify.program.ProgramAlgorithm;
import hustings.verify.request.CampaignFactory;
import hustings.verify.request.Option;
import hustings.verify.request.Options;
import hustings.verify.request.Request;
import hustings.verify.request.RequestedScope;
import hustings.verify.scope.IdOrders;
import hustings.verify.scope.NetworkList;
import hustings.verify.scope.NodeArgument;
import hustings.verify.scope.Sweep;
import hustings.verify.sweep.Job;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a request's options into what a campaign draws from. */
public final class RequestedCampaigns implements CampaignFactory {
  /** Each input to a program replays that node's earlier ones, so its networks are smaller. */
  private static final int PROGRAM_NODES = 12;

  private static final int PROGRAM_HIVE_NODES = 72;

  @Override
  public Configuration sample(Request request, Algorithm<?, ?> program) {
    return trials(request, program, request.find(Options.TOPOLOGY))
        .faults(Faults.none())
        .generator(1)
        .next(new Random(1))
        .value()
        .configuration();
  }

  @Override
  public Job campaign(Request request, Algorithm<?, ?> algorithm) {
    NetworkList networks = request.find(Options.TOPOLOGY);
    List<Topology> given = networks == null ? List.of() : networks.topologies();
    Trials trials = trials(request, algorithm, networks).faults(faults(request, algorithm, given));
    String starters = request.text(Options.STARTERS, "any");
    trials =
        switch (starters.toLowerCase(Locale.ROOT)) {
          case "any" -> trials.starting(Trials.Starting.ANY);
          case "all" -> trials.starting(Trials.Starting.ALL);
          case "each" -> trials.starting(Trials.Starting.EACH);
          default -> {
            requireOneNetwork(Options.STARTERS, starters, given);
            yield trials.starting(NodeArgument.resolve("--starters", starters, given));
          }
        };
    if (request.isGiven(Options.SCHEDULE)) {
      trials = trials.schedules(request.get(Options.SCHEDULE));
    }
    return new Campaign(trials, request.get(Options.TRIES), request.get(Options.SEED));
  }

  /** With their networks and ids. */
  private static Trials trials(
      Request request, Algorithm<?, ?> algorithm, @Nullable NetworkList given) {
    Trials trials = onNetworks(algorithm, given, request.find(Options.MAX_NODES));
    String ids = request.text(Options.IDS, "random");
    return switch (ids.toLowerCase(Locale.ROOT)) {
      case "random", "all" -> trials;
      case "consecutive" -> trials.consecutiveIds();
      default -> {
        IdOrders orders = request.get(Options.IDS);
        if (orders.nodes().isPresent()) {
          requireOneNetwork(Options.IDS, ids, given == null ? List.of() : given.topologies());
        }
        yield trials.ids(orders);
      }
    };
  }

  private static Trials onNetworks(
      Algorithm<?, ?> algorithm, @Nullable NetworkList given, @Nullable Integer maxNodes) {
    Trials trials = Trials.of(algorithm);
    if (given != null) {
      int most = maxNodes == null ? Integer.MAX_VALUE : maxNodes;
      List<Topology> small =
          given.topologies().stream().filter(network -> network.nodes() <= most).toList();
      if (small.isEmpty()) {
        throw new InvalidInputException(given.name() + " has more nodes than --max-nodes " + most);
      }
      boolean all = small.size() == given.topologies().size();
      return trials.on(given.name() + (all ? "" : " up to " + most + " nodes"), small);
    } else if (algorithm instanceof ProgramAlgorithm program && !algorithm.spec().quorum()) {
      Networks networks = program.usualNetworks();
      int usual = networks == Networks.HIVE ? PROGRAM_HIVE_NODES : PROGRAM_NODES;
      return trials.on(networks, maxNodes == null ? usual : maxNodes);
    }
    return maxNodes == null ? trials : trials.maxNodes(maxNodes);
  }

  /** Those that the algorithm survives, except where an option says otherwise. */
  private static Faults faults(Request request, Algorithm<?, ?> algorithm, List<Topology> given) {
    RequestedScope scope = new RequestedScope(request);
    Conditions asked = scope.conditions();
    Faults faults = Faults.survivedBy(algorithm.spec());
    if (request.isGiven(Options.LINKS)) {
      faults = faults.links(asked.links());
    }
    if (request.isGiven(Options.TIMEOUTS)) {
      faults = faults.punctualTimeouts();
    }
    for (Fault kind : Fault.COUNTED) {
      if (request.isGiven(Options.budget(kind))) {
        faults = faults.upTo(asked.budget().get(kind), kind);
      }
    }
    faults = faults.under(asked.with(scope.timing(faults.base().timing())));
    List<Option<String>> damage = List.of(Options.FAILED, Options.CRASHED, Options.DOWN);
    if (damage.stream().noneMatch(request::isGiven)) {
      return faults;
    }
    damage.forEach(option -> requireOneNetwork(option, scope.place(option), given));
    Set<Sweep.Each> anywhere = scope.each();
    anywhere.remove(Sweep.Each.STARTER);
    return faults.beforehand(scope.damage(given), anywhere);
  }

  /** An index or a list of ids means nothing on networks of changing size. */
  private static void requireOneNetwork(
      Option<?> option, @Nullable String value, List<Topology> given) {
    if (value != null && given.size() != 1) {
      throw new InvalidInputException(
          option + " " + value + " is about one network, so give one with --topology");
    }
  }
}
