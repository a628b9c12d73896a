package hustings.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** How to run each model checker on a problem, and read its answer. */
record Checkers(Path checkout, Path scratch) {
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
        new ArrayList<>(
            List.of(
                checkout.resolve("hustings").toString(), "check", problem.algorithm(), "--json"));
    command.addAll(List.of("--topology=ring:" + problem.nodes(), "--ids=" + problem.ids()));
    command.addAll(List.of(options));
    if (!problem.reduced()) {
      command.add("--no-reduce");
    }
    return new Checker(
        name, command, run -> run.number("\"verdict\":\"holds\".*?\"states\":(\\d+)"));
  }

  /** Compiles the verifier, which is not timed. */
  Checker spin(Problem problem) throws IOException, InterruptedException {
    Path model = model(problem.algorithm().replace('-', '_') + ".pml");
    Measurement.of(
        scratch, List.of("spin", "-DN=" + problem.nodes(), "-a", model.getFileName().toString()));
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
    if (!problem.reduced()) {
      compile.add("-DNOREDUCE");
    }
    Measurement.of(scratch, compile);
    return new Checker(
        "SPIN",
        List.of(scratch.resolve("pan").toString()),
        run -> {
          if (run.output().contains("Search not completed") || run.output().contains("too small")) {
            throw new IllegalStateException("SPIN did not finish:\n" + run.output());
          }
          return run.number("errors: 0\\s+(\\d+) states, stored");
        });
  }

  Checker tlc(Problem problem, String tools) throws IOException {
    model("ChangRoberts.tla");
    Path settings = model("ChangRoberts.cfg");
    Files.writeString(
        settings, Files.readString(settings).replaceFirst("N = \\d+", "N = " + problem.nodes()));
    return new Checker(
        "TLC, 2 workers",
        List.of(
            "java",
            "-XX:+UseParallelGC",
            "-cp",
            tools,
            "tlc2.TLC",
            "-workers",
            "2",
            "-cleanup",
            "ChangRoberts"),
        run -> run.number("([\\d,]+) distinct states found, 0 states left"));
  }

  private Path model(String name) throws IOException {
    return Files.copy(
        checkout.resolve("bench/models").resolve(name),
        scratch.resolve(name),
        StandardCopyOption.REPLACE_EXISTING);
  }
}
