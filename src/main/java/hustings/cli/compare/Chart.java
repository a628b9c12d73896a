package hustings.cli.compare;

import hustings.model.InvalidInputException;
import hustings.verify.trace.Story;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.apache.batik.svggen.SVGGraphics2D;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.AxesChartStyler;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.lines.SeriesLines;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;
import org.w3c.dom.Element;

/** Cost against the number of nodes, as SVG. */
final class Chart {
  private static final int WIDTH = 900;
  private static final int LEAST_HEIGHT = 520;
  private static final int LEGEND_ROW = 26;

  /** Okabe and Ito's colours, which colour-blind readers can tell apart, without the yellow. */
  private static final int[] COLOURS = {
    0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000
  };

  /** What the vertical axis shows. */
  enum Measure {
    MESSAGES,
    STEPS
  }

  record Point(int nodes, double value) {}

  private record Line(String name, int group, Cost.Case style, List<Point> points) {}

  private final String subject;
  private final Measure measure;
  private final Provenance provenance;
  private final List<Line> lines = new ArrayList<>();
  private int groups;

  Chart(String subject, Measure measure, Provenance provenance) {
    this.subject = subject;
    this.measure = measure;
    this.provenance = provenance;
  }

  /** Adds lines of one colour, or just one line if they are all the same. */
  void add(String name, Map<Cost.Case, List<Point>> cases) {
    int group = groups++;
    if (Set.copyOf(cases.values()).size() == 1) {
      lines.add(new Line(name, group, Cost.Case.WORST, cases.values().iterator().next()));
    } else {
      cases.forEach(
          (ids, points) -> lines.add(new Line(name + ", " + ids.label(), group, ids, points)));
    }
  }

  String svg(boolean logarithmic) {
    System.setProperty("java.awt.headless", "true");
    String quantity = measure.name().toLowerCase(Locale.ROOT);
    XYChart chart = new XYChart(WIDTH, Math.max(LEAST_HEIGHT, LEGEND_ROW * (lines.size() + 4)));
    chart.setTitle(Story.printable(subject));
    chart.setXAxisTitle("nodes");
    chart.setYAxisTitle(quantity);
    style(chart.getStyler(), logarithmic);
    lines.forEach(line -> draw(line, chart, logarithmic));
    if (chart.getSeriesMap().isEmpty()) {
      throw new InvalidInputException("there is nothing to chart");
    }
    Element svg;
    try {
      svg = paint(chart);
    } catch (InternalError | LinkageError e) {
      throw new InvalidInputException(
          "Java cannot draw the chart's text; install a font, such as fonts-dejavu-core, and fontconfig",
          e);
    }
    // XChart draws text as outlines, so this is all that a search or a screen reader finds.
    String words =
        "%s: %s against nodes, for %s. %s"
            .formatted(
                subject,
                quantity,
                String.join("; ", chart.getSeriesMap().keySet()),
                provenance.text());
    Element description = svg.getOwnerDocument().createElementNS(svg.getNamespaceURI(), "desc");
    description.setTextContent(Story.printable(words));
    svg.insertBefore(description, svg.getFirstChild());
    StringWriter text = new StringWriter();
    try {
      TransformerFactory.newDefaultInstance()
          .newTransformer()
          .transform(new DOMSource(svg), new StreamResult(text));
    } catch (TransformerException e) {
      throw new IllegalStateException(e);
    }
    return text + "\n";
  }

  private static Element paint(XYChart chart) {
    SVGGraphics2D canvas;
    try {
      canvas =
          new SVGGraphics2D(
              DocumentBuilderFactory.newDefaultNSInstance().newDocumentBuilder().newDocument());
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
    canvas.setSVGCanvasSize(new Dimension(chart.getWidth(), chart.getHeight()));
    chart.paint(canvas, chart.getWidth(), chart.getHeight());
    Element svg = canvas.getRoot();
    svg.setAttributeNS(null, "viewBox", "0 0 " + chart.getWidth() + " " + chart.getHeight());
    return svg;
  }

  private void style(XYStyler styler, boolean logarithmic) {
    Font font = new Font(Font.SANS_SERIF, Font.PLAIN, 13);
    styler.setLocale(Locale.ROOT).setAxisTitleFont(font).setAxisTickLabelsFont(font);
    styler.setChartTitleFont(font.deriveFont(Font.BOLD, 15)).setLegendFont(font);
    styler
        .setChartPadding(14)
        .setChartBackgroundColor(Color.WHITE)
        .setLegendBorderColor(Color.WHITE);
    styler.setLegendSeriesLineLength(40).setMarkerSize(6);
    styler.setXAxisLogarithmic(logarithmic).setYAxisLogarithmic(logarithmic);
    styler.setXAxisDecimalPattern("#,##0.#").setYAxisDecimalPattern("#,##0.#");
    styler.setPlotGridLinesColor(new Color(0xe6e6e6)).setPlotGridLinesStroke(new BasicStroke(1));
    IntSummaryStatistics nodes =
        lines.stream()
            .flatMap(line -> line.points().stream())
            .mapToInt(Point::nodes)
            .summaryStatistics();
    // Over a short range, the powers of ten alone would leave the axis almost bare.
    styler
        .setXAxisLogarithmicDecadeOnly(nodes.getMax() > 30L * nodes.getMin())
        .setYAxisLabelAlignment(AxesChartStyler.TextAlignment.Right);
    if (!logarithmic) {
      styler.setYAxisMin(0.0);
    }
  }

  private static void draw(Line line, XYChart chart, boolean logarithmic) {
    List<Point> points =
        line.points().stream()
            .filter(point -> !logarithmic || point.value() > 0)
            .sorted(Comparator.comparingInt(Point::nodes))
            .toList();
    if (points.isEmpty()) {
      return;
    }
    XYSeries series =
        chart.addSeries(
            Story.printable(line.name()),
            points.stream().map(Point::nodes).toList(),
            points.stream().map(Point::value).toList());
    Color colour = new Color(COLOURS[line.group() % COLOURS.length]);
    List<Marker> markers =
        List.of(SeriesMarkers.CIRCLE, SeriesMarkers.SQUARE, SeriesMarkers.TRIANGLE_UP);
    series.setLineColor(colour).setLineStyle(stroke(line.style()));
    series.setMarkerColor(colour).setMarker(markers.get(line.group() % markers.size()));
  }

  private static BasicStroke stroke(Cost.Case style) {
    return switch (style) {
      case WORST -> SeriesLines.SOLID;
      case BEST -> dashed(2, 4);
      case RANDOM -> dashed(9, 4);
    };
  }

  private static BasicStroke dashed(float... pattern) {
    return new BasicStroke(2, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, pattern, 0);
  }
}
