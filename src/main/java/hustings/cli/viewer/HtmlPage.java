package hustings.cli.viewer;

import hustings.model.InvalidInputException;
import hustings.verify.Resources;
import hustings.verify.json.Json;
import hustings.verify.trace.Trace;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A trace as one page that needs nothing else, not even a network. */
final class HtmlPage {
  private static final int MOST_EVENTS = 100_000;
  private static final int MOST_NODES = 2_000;
  private static final int MOST_LINKS = 20_000;

  private HtmlPage() {}

  static String of(Trace trace) {
    if (trace.events().size() > MOST_EVENTS
        || trace.configuration().nodes() > MOST_NODES
        || trace.configuration().topology().links().size() > MOST_LINKS) {
      throw new InvalidInputException(
          "--html takes at most "
              + MOST_EVENTS
              + " events, "
              + MOST_NODES
              + " nodes and "
              + MOST_LINKS
              + " links");
    }
    String script =
        Stream.of("svg", "labels", "network", "diagram", "inspector", "legend", "summary", "page")
            .map(name -> resource(name + ".js"))
            .collect(Collectors.joining());
    // With no "<" in it, users' text cannot end the script element; the script only ever shows it
    // as text.
    String data = Json.encodable(PageData.of(trace).toString()).replace("<", "\\u003c");
    return resource("page.html")
        .replace("/* style */", resource("page.css"))
        .replace("/* script */", script)
        .replace("{ \"data\": true }", data);
  }

  private static String resource(String name) {
    return Resources.text(HtmlPage.class, name);
  }
}
