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
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code adapter} command. */
@Command(
    name = "adapter",
    description = "Writes the helper through which a Python, JavaScript or Go election is checked.",
    footer = {
      "%nExamples:",
      "  hustings adapter python",
      "  hustings adapter javascript --into test"
    })
public final class AdapterCommand implements Callable<Integer> {
  /** The languages that have a helper. */
  enum Language {
    PYTHON("hustings.py"),
    JAVASCRIPT("hustings.cjs"),
    GO("hustings.go");

    final String file;

    Language(String file) {
      this.file = file;
    }
  }

  @Parameters(paramLabel = "LANGUAGE", description = "python, javascript or go.")
  private Language language;

  @Option(names = "--into", paramLabel = "DIR", description = "Default: the current folder.")
  private Path folder = Path.of("");

  @Option(names = "--force", description = "Replace a different file of that name.")
  private boolean force;

  @Mixin private Output output;

  @Override
  public Integer call() throws IOException {
    String source;
    try (InputStream in = AdapterCommand.class.getResourceAsStream("/adapters/" + language.file)) {
      source = new String(Objects.requireNonNull(in, language.file).readAllBytes(), UTF_8);
    }
    Path file = folder.resolve(language.file);
    if (!force && Files.exists(file) && !holds(file, source)) {
      throw new InvalidInputException(file + " is already there and differs; --force replaces it");
    }
    TextFiles.save(file, source);
    output.print(
        () -> Story.printable("Wrote " + file + ". Its first lines say how to use it."),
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
