package hustings.verify.request;

import static hustings.verify.request.Request.Kind.CAMPAIGN;
import static hustings.verify.request.Request.Kind.CHECK;
import static hustings.verify.request.Request.Kind.CONFORM;
import static hustings.verify.request.Request.Kind.RUN;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.InvalidInputException;
import hustings.model.Winner;
import hustings.model.network.Links;
import hustings.model.network.Terms;
import hustings.verify.Limits;
import hustings.verify.auto.Engines;
import hustings.verify.mpi.LeaderPattern;
import hustings.verify.objects.NodeClass;
import hustings.verify.program.Program;
import hustings.verify.request.Option.Syntax;
import hustings.verify.request.Request.Kind;
import hustings.verify.scope.IdOrders;
import hustings.verify.scope.NetworkList;
import hustings.verify.simulate.Schedule;
import hustings.verify.source.ClassPath;
import hustings.verify.source.SourceFiles;
import hustings.verify.sweep.Shard;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;

/**
 * Every option, in the order of the help. An entry here is all that the command line, suites and
 * the Java API need to take it.
 */
public final class Options {
  private static final double MOST_SECONDS = 1e9;
  private static final List<Option<?>> ALL = new ArrayList<>();
  private static final Syntax<Algorithm<?, ?>> ALGORITHMS = Syntax.text(SourceFiles::resolve);

  /** When a timer may fire. */
  public enum Timeouts {
    QUIET,
    EARLY
  }

  /** The command's {@code ALG}: its subject, or the reference to compare with. */
  public static final Option<Algorithm<?, ?>> ALG =
      new Option<>("ALG", "", ALGORITHMS, "", Set.of());

  /** In place of {@link #ALG}: mutable Java objects. */
  public static final Option<NodeClass.Source> NODES =
      new Option<>(
          "nodes",
          "",
          Syntax.text(
              text -> {
                throw new IllegalArgumentException(text);
              }),
          "",
          Set.of());

  /** Whether a run keeps its trace even if it passes. */
  public static final Option<Boolean> TRACED =
      new Option<>("traced", "", Syntax.FLAG, "", Set.of()).byDefault(false);

  // The subject.
  public static final Option<String> PROGRAM =
      add(
              "program",
              "CMD",
              Syntax.TEXT,
              "In place of ALG: the shell command that runs an election in any language.",
              CHECK,
              RUN,
              CAMPAIGN,
              CONFORM)
          .helpIn("conform", "The shell command that runs the implementation.");
  public static final Option<ClassPath> CLASS_PATH =
      add(
              "class-path",
              "PATH",
              Syntax.text(ClassPath::parse),
              "The jars and folders that a .java file with a MutableNode needs, such as 'classes:lib/*'.",
              CHECK,
              RUN,
              CAMPAIGN)
          .byDefault(ClassPath.NONE);
  public static final Option<Algorithm<?, ?>> IMPLEMENTATION =
      add(
          "algorithm",
          "ALG",
          ALGORITHMS,
          "In place of --program: an implementation in Java.",
          CONFORM);
  public static final Option<Winner> WINNER =
      add(
          "winner",
          "WHO",
          Syntax.text(Options::winner),
          "The id that the program must elect: any (default), max or min.",
          CHECK,
          RUN,
          CAMPAIGN);
  public static final Option<Algorithm<?, ?>> LIKE =
      add(
          "like",
          "ALG",
          ALGORITHMS,
          "Hold the program to this algorithm's assumptions, promises and message bound.",
          CHECK,
          RUN,
          CAMPAIGN);
  public static final Option<LeaderPattern> LEADER_PATTERN =
      add(
          "leader-pattern",
          "REGEX",
          Syntax.text(LeaderPattern::parse),
          "For an MPI program: finds a rank's leader in what it prints, as in 'leader is (\\d+)'.",
          CHECK,
          RUN,
          CAMPAIGN);
  public static final Option<Boolean> UNCHANGED =
      add(
              "unchanged",
              "",
              Syntax.FLAG,
              "Let --results resume: nothing that the program loads has changed since.",
              CHECK,
              RUN,
              CAMPAIGN)
          .byDefault(false);
  public static final Option<Duration> REPLY_TIMEOUT =
      add(
              "reply-timeout",
              "SECONDS",
              seconds("--reply-timeout", Math::ceil),
              "How long a program may take to start or reply (default 10), or a Java handler to return (30).",
              CHECK,
              RUN,
              CAMPAIGN,
              CONFORM)
          .byDefault(Program.REPLY_TIMEOUT);

  // The scope.
  public static final Option<Long> TRIES =
      add("tries", "N", Syntax.LONG, "Default: 1000.", CAMPAIGN).byDefault(1_000L);
  public static final Option<Integer> MAX_NODES =
      add(
          "max-nodes",
          "N",
          Syntax.INT,
          "The largest network. Default: 100 for rings, 270 for hives, 16 for complete graphs, 32 for others; for a program, 72 for hives and otherwise 12.",
          CAMPAIGN);
  public static final Option<NetworkList> TOPOLOGY =
      add(
              "topology",
              "NET",
              Syntax.text(NetworkList::parse),
              "ring:N, hive:T, honeycomb:T, complete:N, path:N, another family, a range such as ring:1..6, or a file; for check, also ring:any. Default: networks that suit the algorithm, from the smallest up; in a run, one small one.",
              CHECK,
              RUN,
              CAMPAIGN,
              CONFORM)
          .helpIn(
              "campaign",
              "Keep to one network, a range such as hive:1..3, or a file. Default: random networks that suit the algorithm.");
  public static final Option<IdOrders> IDS =
      add(
              "ids",
              "IDS",
              Syntax.text(IdOrders::parse),
              "A list in node order (3,1,2), ascending, descending, ranks (0 to N-1) or random:SEED; or the sweeps consecutive, all and max-anywhere. Default: awkward ids, in as many orders as are affordable; in a run, random:1.",
              CHECK,
              RUN,
              CAMPAIGN,
              CONFORM)
          .helpIn(
              "campaign",
              "random (default); consecutive: shuffles of 0 to N-1; or as in check, such as descending.");
  public static final Option<String> STARTERS =
      add(
              "starters",
              "WHO",
              Syntax.TEXT,
              "any, all, each (one at a time), or node indexes from 0.",
              CHECK,
              RUN,
              CAMPAIGN,
              CONFORM)
          .helpIn(
              "campaign",
              "any (default), all, each (one node in each try), or node indexes from 0.");
  public static final Option<String> FAILED =
      add(
              "failed",
              "NODE",
              Syntax.TEXT,
              "The old leader, which relays but cannot stand: an index, a name, or each.",
              CHECK,
              RUN,
              CAMPAIGN,
              CONFORM)
          .helpIn(
              "campaign", "The old leader in every try: an index, a name, or each (a random node).")
          .settingFaults();
  public static final Option<String> CRASHED =
      add(
              "crashed",
              "NODE",
              Syntax.TEXT,
              "A node that crashed before the election: an index, a name, or each.",
              CHECK,
              RUN,
              CAMPAIGN,
              CONFORM)
          .helpIn("campaign", "A node that crashed before every try: an index, a name, or each.")
          .settingFaults();
  public static final Option<String> ABSENT =
      add(
              "absent",
              "NODE",
              Syntax.TEXT,
              "A node that is not there at first, but may join.",
              CHECK,
              RUN,
              CONFORM)
          .settingFaults();
  public static final Option<String> DOWN =
      add(
              "down",
              "LINK",
              Syntax.TEXT,
              "A link that is down before the election: an index, or each.",
              CHECK,
              RUN,
              CAMPAIGN,
              CONFORM)
          .helpIn("campaign", "A link that is down before every try: an index, or each.")
          .settingFaults();
  public static final Option<Links> LINKS =
      add(
              "links",
              "ORDER",
              Syntax.choice(Links.class),
              "fifo, unordered, or lossy: any message may arrive any number of times, or never. Default: lossy in a check of terms; otherwise whatever the algorithm survives; fifo in a run, or once an option narrows a check.",
              Kind.values())
          .byDefault(Links.FIFO)
          .settingFaults();
  public static final Option<Timeouts> TIMEOUTS =
      add(
              "timeouts",
              "WHEN",
              Syntax.choice(Timeouts.class),
              "quiet (default): timers are punctual. early: any may fire at any time, until the calm.",
              Kind.values())
          .byDefault(Timeouts.QUIET)
          .settingFaults();
  public static final Option<Long> DELAY =
      add(
              "delay",
              "D",
              Syntax.LONG,
              "A message takes up to D, in the unit of the timers. Default: 0.",
              Kind.values())
          .byDefault(0L)
          .settingFaults();

  public static final Option<Integer> DRIFT =
      add(
              "drift",
              "PERCENT",
              Syntax.INT,
              "Every timer may run this much fast or slow. Default: 0.",
              Kind.values())
          .byDefault(0)
          .settingFaults();

  public static final Option<Long> TERMS =
      add(
              "terms",
              "T",
              Syntax.LONG,
              "The storm reaches no term above T, and the calm may begin from any. Default: 2, and the calm begins by term 1.",
              CHECK,
              CONFORM)
          .settingFaults();

  public static final Option<Long> SETTLE_WITHIN =
      add("settle-within", "K", Syntax.LONG, "The calm may use K more terms. Default: 3.", CHECK)
          .byDefault(Terms.USUAL.settleWithin());

  public static final Option<List<String>> PROPERTIES =
      add(
              "properties",
              "NAMES",
              Syntax.text(Options::items),
              "Judge only these, such as agreement,settling. Default: all that apply.",
              CHECK,
              RUN,
              CAMPAIGN)
          .byDefault(List.of())
          .repeatable();

  public static final Option<List<String>> SET =
      add(
              "set",
              "NAME=VALUE",
              Syntax.text(Options::items),
              "Give a parameter that the algorithm declares. Repeat it for several.",
              Kind.values())
          .byDefault(List.of())
          .repeatable();
  private static final List<Option<Integer>> BUDGETS =
      Fault.COUNTED.stream()
          .map(
              kind ->
                  add(kind.plural(), "K", Syntax.INT, kind.budgetHelp(), Kind.values())
                      .byDefault(0)
                      .settingFaults())
          .toList();

  // Runs.
  public static final Option<Schedule.Kind> SCHEDULE =
      add(
              "schedule",
              "ORDER",
              Syntax.choice(Schedule.Kind.class),
              "lockstep (default); random; or skewed, where each link has its own speed.",
              RUN,
              CAMPAIGN)
          .helpIn("campaign", "Keep to lockstep, random or skewed. Default: all three.")
          .byDefault(Schedule.Kind.LOCKSTEP);
  public static final Option<Long> SEED =
      add(
              "seed",
              "SEED",
              Syntax.LONG,
              "Fixes delays, optional starts, faults and movement. Default: 1.",
              RUN,
              CAMPAIGN)
          .helpIn("campaign", "The same seed gives the same tries. Default: 1.")
          .byDefault(1L);
  public static final Option<Path> SCENARIO =
      add(
          "scenario",
          "FILE",
          Syntax.FILE,
          "Changes to the network, each at its step; see docs/running.md.",
          RUN);
  public static final Option<Integer> MOBILITY =
      add(
          "mobility",
          "N",
          Syntax.INT,
          "In place of --topology: N nodes that move between random waypoints in the unit square. With --changes K they stop after K changes.",
          RUN);
  public static final Option<Double> RANGE =
      add(
          "range",
          "R",
          Syntax.DOUBLE,
          "The radio range. Default: enough for about 8 neighbours.",
          RUN);
  public static final Option<Double> SPEED =
      add(
          "speed",
          "V",
          Syntax.DOUBLE,
          "The most that a node moves in a step. Default: a fiftieth of the range.",
          RUN);
  public static final Option<Integer> PAUSE =
      add("pause", "STEPS", Syntax.INT, "How long a node waits at each waypoint. Default: 0.", RUN)
          .byDefault(0);
  public static final Option<Integer> DURATION =
      add("duration", "STEPS", Syntax.INT, "How long the nodes move. Default: 100.", RUN)
          .byDefault(100);
  public static final Option<Long> MAX_EVENTS =
      add(
          "max-events",
          "N",
          Syntax.LONG,
          "Give up on a longer run. Default: far past what the network's size explains.",
          RUN);
  public static final Option<Boolean> SHRINK =
      add(
              "shrink",
              "",
              Syntax.FLAG,
              "On a violation, show and save a shrunk trace in place of the whole run.",
              RUN)
          .byDefault(false);

  // The engine and its limits.
  public static final Option<Engines> ENGINE =
      add(
              "engine",
              "NAME",
              Syntax.choice(Engines.class),
              "auto (default), explore, prove or jpf.",
              CHECK)
          .byDefault(Engines.AUTO);
  public static final Option<Path> JPF_HOME =
      add(
          "jpf-home",
          "DIR",
          Syntax.FILE,
          "A built jpf-core. Default: JPF_HOME, or ~/.jpf/site.properties.",
          CHECK);
  public static final Option<Integer> THREADS =
      add("threads", "N", Syntax.INT, "Default: one for each core.", CHECK, RUN, CAMPAIGN, CONFORM)
          .byDefault(Limits.none().threads());
  public static final Option<Duration> TIMEOUT =
      add(
              "timeout",
              "SECONDS",
              seconds("--timeout", Math::floor),
              "Give up after this long.",
              CHECK,
              RUN,
              CAMPAIGN,
              CONFORM)
          .helpIn("verify", "The time limit of each check.");
  public static final Option<Long> MAX_STATES =
      add(
              "max-states",
              "N",
              Syntax.LONG,
              "Give up on a configuration that has more states.",
              CHECK,
              CONFORM)
          .byDefault(Long.MAX_VALUE);
  public static final Option<Boolean> NO_REDUCE =
      add(
              "no-reduce",
              "",
              Syntax.FLAG,
              "Visit every state, with no partial-order reduction.",
              CHECK,
              CONFORM)
          .byDefault(false);
  public static final Option<Shard> SHARD =
      add(
              "shard",
              "I/N",
              Syntax.text(Shard::parse),
              "Do only share I of N, from 1. Join the --results files with 'merge'.",
              CHECK,
              CAMPAIGN)
          .byDefault(Shard.WHOLE);
  public static final Option<Path> RESULTS =
      add(
          "results",
          "FILE",
          Syntax.FILE,
          "Append each result here as it comes, and resume from what is already there.",
          CHECK,
          CAMPAIGN);

  private Options() {}

  /** The option for one of {@link Fault#COUNTED}. */
  public static Option<Integer> budget(Fault kind) {
    return BUDGETS.get(Fault.COUNTED.indexOf(kind));
  }

  public static List<Option<?>> of(Kind kind) {
    return ALL.stream().filter(option -> option.isFor(kind)).toList();
  }

  /** The option of this name, without dashes, that one of some commands takes. */
  public static Option<?> named(String name, Kind... kinds) {
    return Stream.of(kinds)
        .flatMap(kind -> of(kind).stream())
        .filter(option -> option.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new InvalidInputException(
                    "Unknown option: '--%s' (see hustings %s --help)"
                        .formatted(name, kinds[0].label())));
  }

  private static <T> Option<T> add(
      String name, String label, Syntax<T> syntax, String help, Kind... kinds) {
    Option<T> option = new Option<>(name, label, syntax, help, Set.of(kinds));
    ALL.add(option);
    return option;
  }

  private static Syntax<Duration> seconds(String option, DoubleUnaryOperator rounding) {
    return new Syntax<>(
        Double.class,
        "a double",
        text -> {
          double seconds = Double.parseDouble(text);
          if (!(seconds > 0)) {
            throw new InvalidInputException(option + " must be above 0");
          }
          return Duration.ofMillis(
              (long) rounding.applyAsDouble(1000 * Math.min(seconds, MOST_SECONDS)));
        });
  }

  private static Winner winner(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "any" -> Winner.ANY;
      case "max" -> Winner.MAX;
      case "min" -> Winner.MIN;
      default -> throw new InvalidInputException("--winner must be any, max or min");
    };
  }

  private static List<String> items(String text) {
    return List.of(text.strip().split("\\s*,\\s*", -1));
  }
}
