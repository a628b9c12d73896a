package hustings.cli.options;

import hustings.model.InvalidInputException;
import hustings.verify.json.FileErrors;
import hustings.verify.networks.files.NetworkFile;
import hustings.verify.program.NamedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Refuses, before any work is done, a command that would write over one of its inputs. */
public final class OutputFiles {
  private static final Set<String> OPTIONS =
      Set.of(
          "--trace",
          "--html",
          "--mermaid",
          "--results",
          "--junit-xml",
          "--csv",
          "--chart",
          "--export",
          "--output");

  /** No option writes these, and a program may load one that the command does not name. */
  private static final Pattern SOURCE =
      Pattern.compile("(?is).*\\.(java|py|[cm]?js|ts|go|rs|rb|sh|jar)");

  private record Named(String option, Path file) {}

  private final List<Named> outputs = new ArrayList<>();

  private OutputFiles() {}

  /** The outputs of a command, held against each other and against the files that it names. */
  public static OutputFiles of(ParseResult command) {
    OutputFiles files = new OutputFiles();
    List<Path> inputs = new ArrayList<>();
    for (ArgSpec arg : command.matchedArgs()) {
      for (String value : arg.stringValues()) {
        if (arg instanceof OptionSpec option && OPTIONS.contains(option.longestName())) {
          files.add(option.longestName(), Path.of(value));
        } else {
          inputs(arg, value).forEach(inputs::add);
        }
      }
    }
    inputs.forEach(files::keep);
    return files;
  }

  private static Stream<Path> inputs(ArgSpec arg, String value) {
    return switch (arg.paramLabel()) {
      case "CMD" -> NamedFiles.of(value).stream();
      case "NET" -> NetworkFile.namedBy(value).stream();
      case "ALG" -> value.endsWith(".java") ? Stream.of(Path.of(value)) : Stream.empty();
      default -> arg.auxiliaryTypes()[0] == Path.class ? Stream.of(Path.of(value)) : Stream.empty();
    };
  }

  private void add(String option, Path file) {
    boolean onStdout = option.equals("--csv") && Set.of("", "-").contains(file.toString());
    // Any number of outputs may go to a device.
    if (onStdout || (Files.exists(file) && !Files.isRegularFile(file))) {
      return;
    } else if (Files.exists(file) && SOURCE.matcher(file.toString()).matches()) {
      throw new InvalidInputException(
          option + " may not replace " + file + ", which is code; name another file");
    }
    for (Named other : outputs) {
      if (isSame(other.file(), file)) {
        throw new InvalidInputException(
            other.option() + " and " + option + " both name " + file + "; give each its own file");
      }
    }
    outputs.add(new Named(option, file));
  }

  /** Refuses the command if it would write over this file. */
  public void keep(Path input) {
    for (Named output : outputs) {
      if (isSame(output.file(), input)) {
        throw new InvalidInputException(
            output.option()
                + " may not replace "
                + input
                + ", which the command reads; name another file");
      }
    }
  }

  private static boolean isSame(Path output, Path other) {
    try {
      return (Files.exists(output) && Files.exists(other))
          ? Files.isSameFile(output, other)
          : output.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize());
    } catch (IOException e) {
      throw FileErrors.cannot("write", output, e);
    }
  }
}
