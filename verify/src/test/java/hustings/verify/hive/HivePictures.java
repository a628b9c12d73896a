package hustings.verify.hive;

import hustings.model.algorithms.HiveTolerant;
import hustings.model.topology.Coordinates;
import hustings.model.topology.HiveRings;
import hustings.model.topology.Lattice;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Draws the manual's pictures from the geometry that the algorithms use. */
final class HivePictures {
  private static final List<String> RING_COLOURS = List.of("#0072b2", "#d55e00", "#009e73");
  private static final String INK = "#222";
  private static final String FAINT = "#ccc";
  private static final String PAPER = "#fff";

  private final StringBuilder svg = new StringBuilder();
  private final Lattice layer;
  private final HiveRings rings;
  private final int linkLength;
  private int centreX;
  private final int centreY;

  private HivePictures(String title, int size, int linkLength, int width, int height) {
    layer = new Lattice(Lattice.Shape.HONEYCOMB, size);
    rings = new HiveRings(size);
    this.linkLength = linkLength;
    centreX = width / 2;
    centreY = height / 2 - 12;
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %1$d %2$d'"
            + " font-family='sans-serif' font-size='13' text-anchor='middle'>",
        width, height);
    add("<title>%s</title>", title);
    add("<rect width='%d' height='%d' fill='%s'/>", width, height, PAPER);
  }

  /** Each picture by its file name. */
  static Map<String, String> all() {
    return Map.of("hive-rings.svg", rings(), "hive-layer.svg", layer(), "hive-slope.svg", slope());
  }

  private static String rings() {
    HivePictures picture =
        new HivePictures("The three rings of a layer of size 3", 3, 28, 840, 290);
    for (int ring = 1; ring <= 3; ring++) {
      picture.centreX = 280 * ring - 140;
      picture.drawLinks();
      picture.drawRing(ring, 4);
      for (int index = 0; index < picture.rings.length(); index++) {
        Coordinates at = picture.rings.node(ring, index, 0);
        picture.drawNode(at, colour(ring), picture.rings.home(at) == ring);
      }
      picture.drawText(picture.centreX, 278, "ring " + ring);
    }
    return picture.finish();
  }

  private static String layer() {
    int wave = 9;
    HivePictures picture = new HivePictures("A layer of size 2, with wave 9", 2, 84, 640, 520);
    for (Coordinates at : picture.layer.nodes()) {
      for (int link = 1; link <= 2; link++) {
        if (picture.rings.targetRing(wave, at) != HiveRings.NONE
            && picture.rings.inSpan(wave, at.across(link))) {
          picture.drawLine(at, at.across(link), "#f0e442", 26);
        }
      }
    }
    picture.drawLinks();
    picture.drawRing(1, 8);
    picture.drawRing(2, 3);
    for (Coordinates at : picture.layer.nodes()) {
      picture.drawNode(at, colour(picture.rings.home(at)), true);
      // The label goes on the side away from link 3.
      int offset = at.across(3).z() > at.z() ? 30 : -21;
      picture.drawText(picture.x(at), picture.y(at) + offset, at.x() + "," + at.y() + "," + at.z());
    }
    picture.drawText(320, 506, "ring 1 blue, ring 2 orange, the span of wave 9 yellow");
    return picture.finish();
  }

  private static String slope() {
    HivePictures picture = new HivePictures("How the links of a layer climb", 3, 44, 540, 424);
    picture.add(
        "<marker id='head' viewBox='0 0 6 6' refX='9' refY='3' markerWidth='6' markerHeight='6'"
            + " orient='auto'><path d='M0 0L6 3L0 6z' fill='%s'/></marker>",
        INK);
    picture.add("<g marker-end='url(#head)'>");
    for (Coordinates at : picture.layer.nodes()) {
      for (int link = 1; link <= 3; link++) {
        if (picture.layer.hasLink(at, link) && HiveTolerant.climbs(at, link)) {
          picture.drawLine(at, at.across(link), INK, 2);
        }
      }
    }
    picture.add("</g>");
    for (Coordinates at : picture.layer.nodes()) {
      boolean summit = picture.allLinks(at, false);
      boolean base = picture.allLinks(at, true);
      picture.drawCircle(at, summit || base ? colour(2) : INK, summit || base);
      if (summit || base) {
        picture.drawText(
            picture.x(at) + (base ? -28 : 36), picture.y(at) + 4, base ? "base" : "summit");
      }
    }
    picture.drawText(270, 410, "each arrow is a climb");
    return picture.finish();
  }

  private boolean allLinks(Coordinates at, boolean climb) {
    return List.of(1, 2, 3).stream()
        .allMatch(link -> !layer.hasLink(at, link) || HiveTolerant.climbs(at, link) == climb);
  }

  private void drawLinks() {
    for (Coordinates at : layer.nodes()) {
      for (int link = 1; link <= 3; link++) {
        if (layer.hasLink(at, link) && at.x() + at.y() + at.z() == 1) {
          drawLine(at, at.across(link), FAINT, 2);
        }
      }
    }
  }

  private void drawRing(int ring, int width) {
    for (int index = 0; index < rings.length(); index++) {
      Coordinates at = rings.node(ring, index, 0);
      drawLine(at, at.across(rings.forwardLink(index)), colour(ring), width);
    }
  }

  private void drawLine(Coordinates from, Coordinates to, String colour, int width) {
    add(
        "<path d='M%d %dL%d %d' stroke='%s' stroke-width='%d' stroke-linecap='round'/>",
        x(from), y(from), x(to), y(to), colour, width);
  }

  private void drawNode(Coordinates at, String colour, boolean filled) {
    if (rings.gathers(at) == HiveRings.NONE) {
      drawCircle(at, colour, filled);
    } else {
      int half = radius() + 3;
      add(
          "<rect x='%d' y='%d' width='%d' height='%3$d' fill='%4$s' stroke='%5$s'/>",
          x(at) - half, y(at) - half, 2 * half, colour, INK);
    }
  }

  private void drawCircle(Coordinates at, String colour, boolean filled) {
    add(
        "<circle cx='%d' cy='%d' r='%d' fill='%s' stroke='%s' stroke-width='2'/>",
        x(at), y(at), radius(), filled ? colour : PAPER, colour);
  }

  private void drawText(int x, int y, String text) {
    add(
        "<text x='%d' y='%d' fill='%s' stroke='%s' stroke-width='3' paint-order='stroke'>%s</text>",
        x, y, INK, PAPER, text);
  }

  private int radius() {
    return Math.max(5, linkLength / 10);
  }

  private int x(Coordinates at) {
    return centreX + (at.x() - at.y()) * linkLength * 866 / 1000;
  }

  private int y(Coordinates at) {
    return centreY - (2 * at.z() - at.x() - at.y()) * linkLength / 2;
  }

  private static String colour(int ring) {
    return RING_COLOURS.get(ring - 1);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is not a dependency.
  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }

  private String finish() {
    return svg + "</svg>\n";
  }
}
