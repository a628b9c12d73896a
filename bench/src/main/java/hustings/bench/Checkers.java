package hustings.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * How to run each model checker on a problem, and read its answer.
 *
 * @param peerLimit the seconds after which SPIN or TLC is stopped, or 0 for never
 */
record Checkers(Path checkout, Path scratch, int peerLimit) {
  /** A command, and how to get the number of states from a run that found nothing wrong. */
  record Checker(String name, List<String> command, ToLongFunction<Measurement> states) {}

  Checker hustings(Problem problem, int threads) {
    return ours(
        "Hustings, " + threads + (threads == 1 ? " thread" : " threads"),
        problem,
        "--engine=explore",
        "--threads=" + threads);
  }

  /** Its time includes the explore run that JPF's states are compared with. */
  Checker jpf(Problem problem) {
    return ours("JPF", problem, "--engine=jpf");
  }

  private Checker ours(String name, Problem problem, String... options) {
    List<String> command =
        new ArrayList<>(List.of(checkout.resolve("hustings").toString(), "check", "--json"));
    command.addAll(problem.arguments());
    command.addAll(List.of(options));
    if (!problem.reduced()) {
      command.add("--no-reduce");
    }
    return new Checker(
        name, command, run -> run.number("\"verdict\":\"holds\".*?\"states\":(\\d+)"));
  }

  /** Compiles the verifier, which is not timed. */
  Checker spin(Problem problem) throws IOException, InterruptedException {
    model(problem.promela());
    List<String> generate = new ArrayList<>(List.of("spin"));
    generate.addAll(problem.macros());
    generate.addAll(List.of("-a", problem.promela()));
    Measurement.of(scratch, generate);
    List<String> compile =
        new ArrayList<>(
            List.of(
                "gcc",
                "-O2",
                "-w",
                "-DSAFETY",
                "-DVECTORSZ=2048",
                "-DMEMLIM=16000",
                "-o",
                "pan",
                "pan.c"));
    if (!problem.partialOrder()) {
      compile.add("-DNOREDUCE");
    }
    Measurement.of(scratch, compile);
    return new Checker(
        "SPIN",
        limited(scratch.resolve("pan").toString()),
        run -> {
          if (run.output().contains("Search not completed") || run.output().contains("too small")) {
            throw new IllegalStateException("SPIN did not finish:\n" + run.output());
          }
          return run.number("errors: 0\\s+(\\d+) states, stored");
        });
  }

  /** TLC on a module in {@code bench/models}, with its constants and invariants. */
  Checker tlc(Path tools, String module, String settings) throws IOException {
    model(module + ".tla");
    Files.writeString(
        scratch.resolve(module + ".cfg"),
        settings + "\nINIT Init\nNEXT Next\nCHECK_DEADLOCK FALSE\n");
    return new Checker(
        "TLC, 2 workers",
        limited(
            "java",
            "-XX:+UseParallelGC",
            "-cp",
            tools.toAbsolutePath().toString(),
            "tlc2.TLC",
            "-workers",
            "2",
            "-cleanup",
            module),
        run -> run.number("([\\d,]+) distinct states found, 0 states left"));
  }

  private List<String> limited(String... command) {
    List<String> words =
        new ArrayList<>(List.of("timeout", "--foreground", Integer.toString(peerLimit)));
    words.addAll(List.of(command));
    return words;
  }

  private void model(String name) throws IOException {
    Files.copy(
        checkout.resolve("bench/models").resolve(name),
        scratch.resolve(name),
        StandardCopyOption.REPLACE_EXISTING);
  }
}
