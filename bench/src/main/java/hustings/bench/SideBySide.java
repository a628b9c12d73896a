package hustings.bench;

import hustings.bench.Checkers.Checker;
import hustings.cli.report.Table;
import hustings.verify.jpf.JpfEngine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the checkers in turn on the same problems, and fails if their models differ. */
@Command(
    name = "bench/run",
    mixinStandardHelpOptions = true,
    description = "Times Hustings beside SPIN, and beside TLC and JPF where installed.")
public final class SideBySide implements Callable<Integer> {
  private static final int SECONDS_WORTH_REPEATING = 60;

  @Parameters(index = "0", hidden = true)
  private Path checkout;

  @Parameters(index = "1", hidden = true)
  private Path scratch;

  @Option(
      names = "--small",
      description = "Small problems, to confirm quickly that the models agree.")
  private boolean small;

  @Option(
      names = "--runs",
      description =
          "Runs of each checker; the median is shown. TLC, JPF and whatever takes a minute run once. Default: 3.")
  private int runs = 3;

  @Option(names = "--tlc", paramLabel = "JAR", description = "The path of tla2tools.jar.")
  private @Nullable Path tlc;

  private enum Rows {
    RINGS,
    RAFT
  }

  @Option(
      names = "--only",
      paramLabel = "ROWS",
      description = "Only the rows of rings, or of raft.")
  private @Nullable Rows only;

  @Option(
      names = "--peer-limit",
      paramLabel = "SECONDS",
      description =
          "Stops SPIN or TLC after so long, and reports it as \"more than\". Default: never.")
  private int peerLimit;

  private final List<String> notes = new ArrayList<>();
  private final Table table =
      new Table("Problem", "Checker", "States", "Seconds", "MB", "Time ratio", "Memory ratio");
  private boolean modelsAgree = true;

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new SideBySide()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Checkers checkers = new Checkers(checkout, scratch, peerLimit);
    if (only != Rows.RAFT) {
      rings(checkers);
    }
    if (only != Rows.RINGS) {
      raft(checkers);
    }
    System.out.println(table.text());
    System.out.println("\nRatios are to Hustings on 2 threads.");
    notes.forEach(System.out::println);
    if (tlc == null) {
      System.out.println("TLC was skipped: give --tlc.");
    }
    System.out.println(
        modelsAgree ? "The models agree wherever they were compared." : "THE MODELS DIFFER.");
    return modelsAgree ? 0 : 1;
  }

  private void rings(Checkers checkers) throws IOException, InterruptedException {
    RingProblem oneWay = new RingProblem(RingProblem.ONE_WAY, small ? 8 : 11, false);
    List<Checker> rivals =
        new ArrayList<>(List.of(checkers.hustings(oneWay, 1), checkers.spin(oneWay)));
    if (tlc != null) {
      rivals.add(checkers.tlc(tlc, "ChangRoberts", oneWay.settings()));
    }
    compare(oneWay, checkers.hustings(oneWay, 2), rivals);
    for (Problem problem :
        List.of(
            new RingProblem(RingProblem.ONE_WAY, small ? 10 : 16, true),
            new RingProblem(RingProblem.TWO_WAY, small ? 6 : 10, false),
            new RingProblem(RingProblem.TWO_WAY, small ? 6 : 10, true))) {
      compare(problem, checkers.hustings(problem, 2), List.of(checkers.spin(problem)));
    }
    notes.add("On rings it checks all five properties; SPIN and TLC check safety.");
    if (new JpfEngine(null).unavailable().isEmpty()) {
      Problem modest = new RingProblem(RingProblem.ONE_WAY, small ? 5 : 8, false);
      compare(modest, checkers.hustings(modest, 2), List.of(checkers.jpf(modest)));
    } else {
      notes.add("JPF was skipped: it is not installed.");
    }
  }

  private void raft(Checkers checkers) throws IOException, InterruptedException {
    List<RaftProblem> smaller =
        List.of(new RaftProblem(true, 2, 1, 1, true), new RaftProblem(false, 3, 2, 1, true));
    List<RaftProblem> larger =
        List.of(new RaftProblem(true, 3, 1, 0, true), new RaftProblem(false, 3, 3, 1, true));
    for (RaftProblem problem : smaller) {
      compareTuples(new Checkers(checkout, scratch, 0), problem.unreduced());
    }
    for (RaftProblem problem : small ? smaller : larger) {
      compare(problem, checkers.hustings(problem, 2), peers(checkers, problem));
    }
  }

  private List<Checker> peers(Checkers checkers, RaftProblem problem)
      throws IOException, InterruptedException {
    Checker spin = checkers.spin(problem);
    return tlc == null
        ? List.of(spin)
        : List.of(spin, checkers.tlc(tlc, "Raft", problem.settings()));
  }

  /** Hustings has states in which nodes are yet to start, so only the peers' counts must agree. */
  private void compareTuples(Checkers checkers, RaftProblem problem)
      throws IOException, InterruptedException {
    System.err.println(problem + ": comparing the models");
    Set<String> ours = problem.tuples();
    Set<Long> counts = new HashSet<>();
    for (Checker peer : peers(checkers, problem)) {
      Measurement run = Measurement.of(scratch, peer.command());
      long states = peer.states().applyAsLong(run);
      boolean same = run.tuples().equals(ours);
      counts.add(states);
      modelsAgree &= same && counts.size() == 1;
      System.out.println(
          String.format(
              Locale.ROOT,
              "%s, unreduced: %s: %,d states, with %s %,d tuples of node states as Hustings.",
              problem,
              peer.name(),
              states,
              same ? "the same" : "NOT THE SAME",
              ours.size()));
    }
  }

  private void compare(Problem problem, Checker ours, List<Checker> rivals)
      throws IOException, InterruptedException {
    Measurement base = median(problem, ours);
    addRow(problem, ours, base, base);
    for (Checker rival : rivals) {
      Measurement run = median(problem, rival);
      addRow(problem, rival, run, base);
      modelsAgree &=
          problem.reduced()
              || run.stopped()
              || rival.states().applyAsLong(run) == ours.states().applyAsLong(base);
    }
  }

  private Measurement median(Problem problem, Checker checker)
      throws IOException, InterruptedException {
    System.err.println(problem + ": " + checker.name());
    List<Measurement> all = new ArrayList<>();
    do {
      all.add(Measurement.of(scratch, checker.command()));
    } while (all.size() < runs
        && all.get(0).seconds() < SECONDS_WORTH_REPEATING
        && !all.get(0).stopped()
        && !checker.name().matches("TLC.*|JPF"));
    all.sort(Comparator.comparingDouble(Measurement::seconds));
    return all.get(all.size() / 2);
  }

  private void addRow(Problem problem, Checker checker, Measurement run, Measurement base) {
    String bound = run.stopped() ? "more than " : "";
    table.add(
        problem,
        checker.name(),
        run.stopped()
            ? "stopped"
            : String.format(Locale.ROOT, "%,d", checker.states().applyAsLong(run)),
        bound + String.format(Locale.ROOT, "%.2f", run.seconds()),
        String.format(Locale.ROOT, "%.0f", run.megabytes()),
        bound + String.format(Locale.ROOT, "%.2f", run.seconds() / base.seconds()),
        String.format(Locale.ROOT, "%.2f", run.megabytes() / base.megabytes()));
  }
}
