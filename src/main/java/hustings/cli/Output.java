package hustings.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.verify.json.FileErrors;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Where a command writes: its answer to stdout, as text or JSON, and its progress to stderr. */
public final class Output {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(names = "--json", description = "Print one JSON object.")
  private boolean json;

  public boolean isJson() {
    return json;
  }

  public PrintWriter out() {
    return command.commandLine().getOut();
  }

  public PrintWriter err() {
    return command.commandLine().getErr();
  }

  public void print(Supplier<String> text, Supplier<ObjectNode> object) {
    out().println(json ? object.get().toString() : text.get());
  }

  /** Shows progress until it is closed. */
  public ProgressDisplay progress() {
    return new ProgressDisplay(err());
  }

  /** Writes a text file that the user asked for, making its folder if need be. */
  public static void save(Path file, String text) {
    try {
      Path folder = file.getParent();
      if (folder != null && Files.notExists(folder)) {
        Files.createDirectories(folder);
      }
      Files.writeString(file, text);
    } catch (IOException e) {
      throw FileErrors.cannot("write", file, e);
    }
  }
}
