package hustings.bench;

import hustings.bench.Checkers.Checker;
import hustings.cli.report.Table;
import hustings.verify.jpf.JpfEngine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the checkers in turn on the same problems, and fails if their state counts differ. */
@Command(
    name = "bench/run",
    mixinStandardHelpOptions = true,
    description = "Times Hustings beside SPIN, and beside TLC and JPF where installed.")
public final class SideBySide implements Callable<Integer> {
  @Parameters(index = "0", hidden = true)
  private Path checkout;

  @Parameters(index = "1", hidden = true)
  private Path scratch;

  @Option(names = "--small", description = "Small rings, to confirm the state counts quickly.")
  private boolean small;

  @Option(
      names = "--runs",
      description = "Runs of each checker; the median is shown. TLC and JPF run once. Default: 3.")
  private int runs = 3;

  @Option(names = "--tlc", paramLabel = "JAR", description = "The path of tla2tools.jar.")
  private @Nullable Path tlc;

  private final Table table =
      new Table("Problem", "Checker", "States", "Seconds", "MB", "Time ratio", "Memory ratio");
  private boolean countsAgree = true;

  public static void main(String[] args) {
    System.exit(new CommandLine(new SideBySide()).execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Checkers checkers = new Checkers(checkout, scratch);
    Problem oneWay = new Problem(Problem.ONE_WAY, small ? 8 : 11, false);
    List<Checker> rivals =
        new ArrayList<>(List.of(checkers.hustings(oneWay, 1), checkers.spin(oneWay)));
    if (tlc != null) {
      rivals.add(checkers.tlc(oneWay, tlc.toAbsolutePath().toString()));
    }
    compare(oneWay, checkers.hustings(oneWay, 2), rivals);
    for (Problem problem :
        List.of(
            new Problem(Problem.ONE_WAY, small ? 10 : 16, true),
            new Problem(Problem.TWO_WAY, small ? 6 : 10, false),
            new Problem(Problem.TWO_WAY, small ? 6 : 10, true))) {
      compare(problem, checkers.hustings(problem, 2), List.of(checkers.spin(problem)));
    }
    boolean hasJpf = new JpfEngine(null).unavailable().isEmpty();
    if (hasJpf) {
      Problem modest = new Problem(Problem.ONE_WAY, small ? 5 : 8, false);
      compare(modest, checkers.hustings(modest, 2), List.of(checkers.jpf(modest)));
    }
    System.out.println(table.text());
    System.out.println(
        "\nRatios are to Hustings on 2 threads. It checks all five properties; SPIN and TLC check safety.");
    System.out.println(
        (tlc == null ? "TLC was skipped: give --tlc.\n" : "")
            + (hasJpf ? "" : "JPF was skipped: it is not installed.\n"));
    System.out.println(
        countsAgree ? "The unreduced state counts agree." : "THE UNREDUCED STATE COUNTS DIFFER.");
    return countsAgree ? 0 : 1;
  }

  private void compare(Problem problem, Checker ours, List<Checker> rivals)
      throws IOException, InterruptedException {
    Measurement base = median(problem, ours);
    addRow(problem, ours, base, base);
    for (Checker rival : rivals) {
      Measurement run = median(problem, rival);
      addRow(problem, rival, run, base);
      countsAgree &=
          problem.reduced() || rival.states().applyAsLong(run) == ours.states().applyAsLong(base);
    }
  }

  private Measurement median(Problem problem, Checker checker)
      throws IOException, InterruptedException {
    System.err.println(problem + ": " + checker.name());
    List<Measurement> all = new ArrayList<>();
    do {
      all.add(Measurement.of(scratch, checker.command()));
    } while (all.size() < runs && !checker.name().matches("TLC.*|JPF"));
    all.sort(Comparator.comparingDouble(Measurement::seconds));
    return all.get(all.size() / 2);
  }

  private void addRow(Problem problem, Checker checker, Measurement run, Measurement base) {
    table.add(
        problem,
        checker.name(),
        String.format(Locale.ROOT, "%,d", checker.states().applyAsLong(run)),
        String.format(Locale.ROOT, "%.2f", run.seconds()),
        String.format(Locale.ROOT, "%.0f", run.megabytes()),
        String.format(Locale.ROOT, "%.2f", run.seconds() / base.seconds()),
        String.format(Locale.ROOT, "%.2f", run.megabytes() / base.megabytes()));
  }
}
