package hustings.cli.report;

import hustings.verify.suite.CheckOutcome;
import hustings.verify.suite.CheckOutcome.Status;
import hustings.verify.trace.Story;
import java.io.StringWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A suite's outcomes in the XML that CI servers read. */
public final class JUnitXml {
  private JUnitXml() {}

  public static String format(String suite, List<CheckOutcome> outcomes) {
    StringWriter text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeCharacters("\n");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", legal(suite));
      xml.writeAttribute("tests", Integer.toString(outcomes.size()));
      xml.writeAttribute("failures", Long.toString(CheckOutcome.count(outcomes, Status.FAILED)));
      long errors =
          CheckOutcome.count(outcomes, Status.INCONCLUSIVE)
              + CheckOutcome.count(outcomes, Status.BROKEN);
      xml.writeAttribute("errors", Long.toString(errors));
      xml.writeAttribute("skipped", Long.toString(CheckOutcome.count(outcomes, Status.SKIPPED)));
      xml.writeAttribute("time", time(outcomes.stream().mapToDouble(CheckOutcome::seconds).sum()));
      Set<String> names = new HashSet<>();
      for (CheckOutcome outcome : outcomes) {
        xml.writeCharacters("\n  ");
        testCase(xml, suite, unique(outcome.entry().name(), names), outcome);
      }
      xml.writeCharacters("\n");
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return text + "\n";
  }

  /** CI servers merge the tests of one name, and a pass could then hide a failure. */
  private static String unique(String given, Set<String> taken) {
    String stem = legal(given).replace('\n', ' ').strip();
    String name = stem;
    for (int copy = 2; !taken.add(name); copy++) {
      name = stem + " (" + copy + ")";
    }
    return name;
  }

  private static void testCase(XMLStreamWriter xml, String suite, String name, CheckOutcome outcome)
      throws XMLStreamException {
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", legal(suite));
    xml.writeAttribute("name", name);
    xml.writeAttribute("time", time(outcome.seconds()));
    if (outcome.status() != Status.OK) {
      xml.writeStartElement(
          switch (outcome.status()) {
            case SKIPPED -> "skipped";
            case FAILED -> "failure";
            default -> "error";
          });
      xml.writeAttribute("message", legal(outcome.detail().lines().findFirst().orElse("")));
      xml.writeCharacters(legal(outcome.detail()));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  /** The writer escapes markup, but lets through the characters that XML forbids outright. */
  private static String legal(String text) {
    return text.lines().map(Story::printable).collect(Collectors.joining("\n"));
  }

  private static String time(double seconds) {
    return String.format(Locale.ROOT, "%.3f", seconds);
  }
}
