package hustings.cli.viewer;

import hustings.verify.json.TextFiles;
import hustings.verify.trace.Trace;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that draw a trace. */
public final class PictureOptions {
  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Write a page that steps through the trace. It works offline.")
  private @Nullable Path html;

  @Option(
      names = "--mermaid",
      paramLabel = "FILE",
      description = "Write a short trace as a Mermaid sequence diagram.")
  private @Nullable Path mermaid;

  public void draw(Trace trace) {
    if (html != null) {
      TextFiles.save(html, HtmlPage.of(trace));
    }
    if (mermaid != null) {
      TextFiles.save(mermaid, Mermaid.of(trace));
    }
  }
}
