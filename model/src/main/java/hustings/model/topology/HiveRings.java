package hustings.model.topology;

/**
 * The overlapping rings that cover each layer of a {@link Lattice} of size t, and the waves that
 * run across them. Every layer is alike, so a node's v plays no part.
 *
 * <p>Ring r, from 1 to t, borders the rhombus {@code r-t <= x <= r, 1-r <= y <= t+1-r}. Index 0 is
 * its gather node, (r, 1-r, 1), and forward from there is link 3. A node lies on one or two rings,
 * and belongs to the lower.
 *
 * <p>The targets of wave i are the nodes at index i of any ring. Its span is the zigzag of links 1
 * and 2 that joins them, in every layer.
 */
public record HiveRings(int size) {
  /** Given for a ring or an index where there is none. */
  public static final int NONE = -1;

  /** The number of nodes on each ring, which is also the number of waves. */
  public int length() {
    return 8 * size - 2;
  }

  /** The node at an index of a ring in layer v. */
  public Coordinates node(int ring, int index, int v) {
    int in;
    int along;
    if (index <= 2 * size) {
      in = 0;
      along = index / 2;
    } else if (index <= 4 * size) {
      in = (index + 1) / 2 - size;
      along = size;
    } else if (index < 6 * size) {
      in = size;
      along = 3 * size - (index + 1) / 2;
    } else {
      in = 4 * size - 1 - index / 2;
      along = 0;
    }
    return new Coordinates(ring - in, 1 - ring + along, 1 - index % 2 + in - along, v);
  }

  /** A node's index on a ring, or {@link #NONE} if it does not lie on it. */
  public int index(int ring, Coordinates at) {
    int in = ring - at.x();
    int along = at.y() + ring - 1;
    int odd = 2 - at.x() - at.y() - at.z();
    if (ring < 1 || ring > size || Math.min(in, along) < 0 || Math.max(in, along) > size) {
      return NONE;
    } else if (in == 0) {
      return 2 * along + odd;
    } else if (along == size) {
      return 2 * (size + in) - odd;
    } else if (in == size) {
      return 2 * (3 * size - along) - odd;
    }
    return along == 0 ? length() - 2 * in + odd : NONE;
  }

  /** The ring that a node belongs to. */
  public int home(Coordinates at) {
    // Only one ring can have the node on a side where x is at a bound, and one where y is.
    int byX = at.x() > 0 ? at.x() : at.x() + size;
    int byY = at.y() > 0 ? size + 1 - at.y() : 1 - at.y();
    int lower = Math.min(byX, byY);
    return index(lower, at) != NONE ? lower : Math.max(byX, byY);
  }

  /** The ring that a node gathers for, or {@link #NONE}. */
  public int gathers(Coordinates at) {
    return at.z() == 1 && at.x() + at.y() == 1 && at.x() > 0 ? at.x() : NONE;
  }

  /** The link from an index to the next. */
  public int forwardLink(int index) {
    boolean even = index % 2 == 0;
    if (index < 2 * size) {
      return even ? 3 : 2;
    } else if (index < 4 * size) {
      return even ? 1 : 3;
    } else if (index < 6 * size - 1) {
      return even ? 2 : 3;
    }
    return even ? 3 : 1;
  }

  /** The link from an index to the one before. */
  public int backwardLink(int index) {
    return forwardLink((index + length() - 1) % length());
  }

  /** Whether a place in a layer is in a wave's span. */
  public boolean inSpan(int wave, Coordinates at) {
    return hopsAlongSpan(wave, at) != NONE;
  }

  /** The ring on which a node is a wave's target, or {@link #NONE}. */
  public int targetRing(int wave, Coordinates at) {
    int hops = hopsAlongSpan(wave, at);
    return hops != NONE && hops % 2 == 0 ? 1 + hops / 2 : NONE;
  }

  /** How far a node is from the wave's target on ring 1. */
  private int hopsAlongSpan(int wave, Coordinates at) {
    Coordinates first = node(1, wave, at.v());
    int hops = (at.x() - first.x()) - (at.y() - first.y());
    return at.z() == first.z() && hops >= 0 && hops <= 2 * size - 2 ? hops : NONE;
  }
}
