package hustings.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import hustings.verify.json.Json;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.stream.Stream;

/** One run of the command line, in this JVM. */
public record Cli(int exit, String out, String err) {
  /** The checkout. */
  public static final Path ROOT = Path.of(System.getProperty("hustings.root"));

  /** Runs the words of a line, followed by arguments that may hold spaces. */
  public static Cli run(String line, Object... more) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] args =
        Stream.concat(Stream.of(line.split(" ", -1)), Stream.of(more).map(Object::toString))
            .toArray(String[]::new);
    int exit = Main.run(new PrintWriter(out), new PrintWriter(err), args);
    return new Cli(exit, out.toString(), err.toString());
  }

  public JsonNode json() {
    try {
      return Json.mapper().readTree(out);
    } catch (JsonProcessingException e) {
      throw new AssertionError("stdout is not one JSON value: " + this, e);
    }
  }
}
