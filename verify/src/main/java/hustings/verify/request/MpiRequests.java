package hustings.verify.request;

import hustings.model.InvalidInputException;
import hustings.model.topology.Topology;
import hustings.verify.Engine;
import hustings.verify.Limits;
import hustings.verify.Watchdog;
import hustings.verify.mpi.MpiChecks;
import hustings.verify.mpi.MpiPlanner;
import hustings.verify.scope.IdOrders;
import hustings.verify.scope.NetworkList;
import hustings.verify.scope.Plan;
import hustings.verify.scope.ScopeOptions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** What {@code --leader-pattern} implies for the rest of a request. */
final class MpiRequests {
  private MpiRequests() {}

  /** With ranks as ids, every rank starting, and any network read only for its size. */
  static Request completed(Request request) {
    if (!request.isGiven(Options.LEADER_PATTERN)) {
      return request;
    } else if (!request.isGiven(Options.PROGRAM)) {
      throw new InvalidInputException("--leader-pattern is only for --program");
    } else if (request.isGiven(Options.LIKE)) {
      throw new InvalidInputException(
          "an MPI program takes --winner max or min in place of --like");
    }
    NetworkList given = request.find(Options.TOPOLOGY);
    if (NetworkList.EVERY_RING.equals(given)) {
      throw new InvalidInputException("an MPI program needs a number of ranks, not ring:any");
    }
    List<Integer> sizes =
        given == null
            ? List.of()
            : given.topologies().stream().map(Topology::nodes).distinct().toList();
    IdOrders ids =
        request.isGiven(Options.IDS) ? request.get(Options.IDS) : IdOrders.parse("ranks");
    int count = ids.nodes().orElse(3);
    if (!Arrays.equals(ids.orders(count, false).get(0), LongStream.range(0, count).toArray())) {
      throw new InvalidInputException("an MPI program has its ranks as ids, so leave out --ids");
    } else if (sizes.isEmpty() && ids.nodes().isPresent()) {
      sizes = List.of(count);
    } else if (sizes.isEmpty() && request.kind() != Request.Kind.CHECK) {
      sizes = request.kind() == Request.Kind.RUN ? List.of(4) : List.of(2, 3, 4, 5, 6);
    }
    // A message waits for its receive, so a late start adds nothing.
    return request
        .withText(Options.IDS, "ranks")
        .withText(Options.STARTERS, request.text(Options.STARTERS, "all"))
        .with(Options.TOPOLOGY, sizes.isEmpty() ? null : MpiPlanner.networks(sizes));
  }

  static CheckJob job(Request request, MpiChecks checks, Limits limits) {
    ScopeOptions options = new RequestedScope(request).options(checks.algorithm());
    Engine engine = request.get(Options.ENGINE).create(request.find(Options.JPF_HOME));
    // An engine that cannot run the program is refused before any work.
    Engine unused = checks.around(engine);
    Plan plan =
        options.networks() != null
            ? Plan.of(options.sweep(checks.algorithm()))
            : Watchdog.run(limits.deadline(), () -> new MpiPlanner(checks).plan(options, limits));
    String method = request.get(Options.ENGINE) + (limits.reduce() ? "" : " unreduced");
    return new CheckJob(plan, engine, checks::around, method);
  }
}
