package hustings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import hustings.cli.Cli;
import hustings.verify.jpf.InstalledJpf;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs every line of the manual's {@code sh} blocks through the launcher, each page in a folder of
 * its own outside the checkout. A line may end in {@code # exit N}, {@code # needs JPF} or {@code #
 * slow}; slow lines and Maven's are left out.
 */
class ManualIT {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```sh\n(.*?)^```");
  private static final Pattern EXIT = Pattern.compile("#.*\\bexit (\\d+)");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]+)(?:#[^)]*)?\\)");

  @TempDir static Path scratch;

  private static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Cli.ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of(Cli.ROOT.resolve("README.md")),
              docs.filter(file -> file.toString().endsWith(".md")).sorted())
          .toList();
    }
  }

  @TestFactory
  List<DynamicNode> everyCommandRuns() throws IOException {
    List<DynamicNode> tests = new ArrayList<>();
    // The lines of a page depend on each other, but pages do not.
    ExecutorService pool = Executors.newFixedThreadPool(2);
    for (Path page : pages()) {
      Path folder = Files.createDirectory(scratch.resolve(page.getFileName()));
      for (String entry : List.of("hustings", "examples", "adapters", "src")) {
        Files.createSymbolicLink(folder.resolve(entry), Cli.ROOT.resolve(entry));
      }
      Stream<String> lines =
          BLOCK
              .matcher(Files.readString(page))
              .results()
              .flatMap(block -> block.group(1).lines())
              .filter(
                  line ->
                      !line.isBlank()
                          && !line.startsWith("mvn ")
                          && !line.matches(".*#.*\\bslow\\b.*"));
      List<FutureTask<?>> runs = new ArrayList<>();
      List<DynamicNode> outcomes = new ArrayList<>();
      for (String line : lines.toList()) {
        FutureTask<String> task =
            new FutureTask<>(
                () -> {
                  run(folder, line);
                  return line;
                });
        runs.add(task);
        outcomes.add(dynamicTest(line, () -> await(task)));
      }
      pool.execute(() -> runs.forEach(FutureTask::run));
      tests.add(dynamicContainer(page.getFileName().toString(), outcomes));
    }
    pool.shutdown();
    return tests;
  }

  private static void await(FutureTask<?> task) throws Throwable {
    try {
      task.get();
    } catch (ExecutionException e) {
      throw e.getCause();
    }
  }

  private static void run(Path folder, String line) throws IOException, InterruptedException {
    if (line.contains("needs JPF")) {
      InstalledJpf.engine();
    }
    Matcher exit = EXIT.matcher(line);
    Shell shell = Shell.run(folder, line);
    assertThat(shell.exit())
        .as("%s\n%s", line, shell.output())
        .isEqualTo(exit.find() ? Integer.parseInt(exit.group(1)) : 0);
    assertThat(shell.output()).as("no colour or bars when piped").doesNotContain("\033", "\r");
  }

  @Test
  void everyLinkLeadsSomewhereAndTheReadmeListsEveryPage() throws IOException {
    String readme = Files.readString(Cli.ROOT.resolve("README.md"));
    for (Path page : pages()) {
      LINK.matcher(Files.readString(page))
          .results()
          .forEach(link -> assertThat(page.resolveSibling(link.group(1))).exists());
      assertThat(readme + "README.md").contains(Cli.ROOT.relativize(page).toString());
    }
  }
}
