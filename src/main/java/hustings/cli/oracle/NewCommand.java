package hustings.cli.oracle;

import static java.util.stream.Collectors.joining;

import hustings.cli.report.Output;
import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import hustings.verify.json.FileErrors;
import hustings.verify.json.Json;
import hustings.verify.source.Copies;
import hustings.verify.source.SourceFiles;
import hustings.verify.trace.Story;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "new",
    description =
        "Writes a copy of an algorithm as a .java file to change and check. It overwrites nothing.",
    footer = {
      "%nExample:",
      "  hustings new --from hive",
      "  hustings check MyHive.java --topology hive:2",
      "  hustings compare hive MyHive.java --topology hive:2..4"
    })
public final class NewCommand implements Runnable {
  @Option(
      names = "--from",
      required = true,
      paramLabel = "ALG",
      description = "A name from 'list', or a .java file.")
  private String from = "";

  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "Default: after the name, as in MyHive.java.")
  private @Nullable Path file;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The copy's name in results. Default: after FILE, or my-ALG.")
  private @Nullable String name;

  @Mixin private Output output;

  @Override
  public void run() {
    Algorithm<?, ?> original = SourceFiles.resolve(from);
    String chosen =
        name != null ? name : file == null ? "my-" + original.spec().name() : nameOf(file);
    Path target = file == null ? fileOf(chosen) : file;
    String text = Copies.of(original, target, chosen);
    try {
      Files.createDirectories(Objects.requireNonNull(target.toAbsolutePath().getParent()));
      Files.writeString(target, text, StandardOpenOption.CREATE_NEW);
    } catch (FileAlreadyExistsException e) {
      throw new InvalidInputException(e.getFile() + " exists already; name another file", e);
    } catch (IOException e) {
      throw FileErrors.cannot("write", target, e);
    }
    output.print(
        () ->
            Story.printable(
                "Wrote "
                    + target
                    + ", the algorithm "
                    + chosen
                    + ". Give that file as ALG to check, run or compare."),
        () -> Json.object().put("file", target.toString()).put("name", chosen));
  }

  private static String nameOf(Path file) {
    return String.valueOf(file.getFileName())
        .replaceFirst("\\.java$", "")
        .replaceAll("(?<=[a-z0-9])(?=[A-Z])", "-")
        .toLowerCase(Locale.ROOT);
  }

  private static Path fileOf(String name) {
    return Path.of(
        Pattern.compile("([A-Za-z0-9])([A-Za-z0-9]*)")
            .matcher(name)
            .results()
            .map(word -> word.group(1).toUpperCase(Locale.ROOT) + word.group(2))
            .collect(joining("", "", ".java")));
  }
}
