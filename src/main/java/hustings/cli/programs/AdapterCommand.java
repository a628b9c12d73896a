package hustings.cli.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import hustings.cli.report.Output;
import hustings.model.InvalidInputException;
import hustings.verify.json.Json;
import hustings.verify.json.TextFiles;
import hustings.verify.trace.Story;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code adapter} command. */
@Command(
    name = "adapter",
    description =
        "Writes the helper through which a Python, JavaScript, Go or MPI election is checked.",
    footer = {
      "%nExamples:",
      "  hustings adapter python",
      "  hustings adapter javascript --into test"
    })
public final class AdapterCommand implements Callable<Integer> {
  /** The languages that have a helper. */
  @SuppressWarnings("ImmutableEnumChecker") // The array is never changed.
  enum Language {
    PYTHON("hustings.py"),
    JAVASCRIPT("hustings.cjs"),
    GO("hustings.go"),
    MPI("mpi.h", "mpi4py/__init__.py", "mpi4py/MPI.py", "mpi4py/_rank.py");

    /** The first says how to use them. */
    final String file;

    private final String[] others;

    Language(String file, String... others) {
      this.file = file;
      this.others = others;
    }
  }

  @Parameters(paramLabel = "LANGUAGE", description = "python, javascript, go or mpi.")
  private Language language;

  @Option(names = "--into", paramLabel = "DIR", description = "Default: the current folder.")
  private Path folder = Path.of("");

  @Option(names = "--force", description = "Replace a different file of that name.")
  private boolean force;

  @Mixin private Output output;

  @Override
  public Integer call() throws IOException {
    Map<Path, String> sources = new LinkedHashMap<>();
    for (String name :
        Stream.concat(Stream.of(language.file), Stream.of(language.others)).toList()) {
      String resource = (language == Language.MPI ? "/adapters/mpi/" : "/adapters/") + name;
      try (InputStream in = AdapterCommand.class.getResourceAsStream(resource)) {
        String source = new String(Objects.requireNonNull(in, name).readAllBytes(), UTF_8);
        Path file = folder.resolve(name);
        if (!force && Files.exists(file) && !holds(file, source)) {
          throw new InvalidInputException(
              file + " is already there and differs; --force replaces it");
        }
        sources.put(file, source);
      }
    }
    sources.forEach(TextFiles::save);
    Path file = folder.resolve(language.file);
    String also = language == Language.MPI ? " and " + folder.resolve("mpi4py") : "";
    output.print(
        () ->
            Story.printable(
                "Wrote "
                    + file
                    + also
                    + (also.isEmpty() ? ". Its" : ". Their")
                    + " first lines say how to use it."),
        () -> Json.object().put("file", file.toString()));
    return 0;
  }

  private static boolean holds(Path file, String source) {
    try {
      return Files.readString(file).equals(source);
    } catch (IOException e) {
      return false;
    }
  }
}
