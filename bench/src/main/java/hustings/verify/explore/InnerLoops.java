package hustings.verify.explore;

import hustings.model.algorithms.Algorithms;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Rules;
import hustings.model.network.World;
import hustings.model.topology.Topologies;
import hustings.verify.Limits;
import hustings.verify.WorkerPool;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * The engine's two inner loops, each beside the plain way of doing the same: over every state, and
 * every transition, of Chang-Roberts on a descending ring of 10. The sets are kept whole, as a
 * search must keep them.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 8, time = 1)
@Fork(
    value = 1,
    jvmArgs = {"-XX:+UseParallelGC", "-Xmx4g"})
public class InnerLoops {
  private Visited visited;
  private Expander expander;
  private int[] states;
  private World[] worlds;
  private Successors transitions;

  @Setup
  public void search() {
    long[] ids = {10, 9, 8, 7, 6, 5, 4, 3, 2, 1};
    Configuration configuration =
        new Configuration(
            Algorithms.named("chang-roberts"),
            Topologies.ring(ids.length),
            ids,
            Conditions.DEFAULT);
    BreadthFirstSearch search;
    try (WorkerPool pool = new WorkerPool(1)) {
      search =
          new BreadthFirstSearch(
              configuration,
              Limits.none().unreduced(),
              pool,
              new Durations(configuration.conditions().timing()));
      search.run(() -> false);
    }
    visited = search.visited;
    states =
        IntStream.range(0, Visited.PARTS)
            .flatMap(
                part ->
                    IntStream.range(0, visited.set(part).size())
                        .map(index -> Visited.name(part, index)))
            .toArray();
    expander = search.expander();
    Expander once = search.expander();
    worlds = new World[states.length];
    for (int index = 0; index < states.length; index++) {
      once.expand(states[index]);
      worlds[index] = once.state.world();
    }
    transitions = once.successors;
  }

  @Benchmark
  public long expandFromTables() {
    expander.reset();
    for (int state : states) {
      expander.expand(state);
    }
    return expander.transitions;
  }

  @Benchmark
  public void expandByCallingHandlers(Blackhole sink) {
    for (World world : worlds) {
      for (Event event : Rules.events(world)) {
        World next = world.copy();
        sink.consume(next.apply(event));
      }
    }
  }

  @Benchmark
  public List<Object> storeInStateSets() {
    List<Object> parts = new ArrayList<>();
    int stride = visited.layout().words + 1;
    for (int part = 0; part < Visited.PARTS; part++) {
      StateSet set = new StateSet(visited.layout());
      long[] buffer = transitions.buffer(part);
      for (int at = 0; at < transitions.length(part); at += stride) {
        set.add(buffer, at + 1, buffer[at]);
      }
      parts.add(set);
    }
    return parts;
  }

  private record Packed(long hash, long low, long high) {}

  @Benchmark
  public List<Object> storeInHashSets() {
    List<Object> parts = new ArrayList<>();
    int words = visited.layout().words;
    for (int part = 0; part < Visited.PARTS; part++) {
      Set<Packed> set = new HashSet<>();
      long[] buffer = transitions.buffer(part);
      for (int at = 0; at < transitions.length(part); at += words + 1) {
        set.add(new Packed(buffer[at], buffer[at + 1], buffer[at + words]));
      }
      parts.add(set);
    }
    return parts;
  }
}
