package hustings.cli.compare;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** What {@code compare} found, in each of its forms. */
interface Findings {
  String text();

  String csv();

  ObjectNode json();

  Chart chart(Chart.Measure measure);

  /** What went wrong, a line each. The text and the JSON hold these too. */
  List<String> failures();

  int exitCode();
}
