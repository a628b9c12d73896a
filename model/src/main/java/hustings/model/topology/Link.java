package hustings.model.topology;

/**
 * A two-way link from a port of one node to a port of another, or of the same node.
 *
 * @param spare the link is down at first, and is there so that it can form later
 */
public record Link(int a, int portA, int b, int portB, boolean spare) {
  /** The end that is not the given node. */
  public int other(int node) {
    return node == a ? b : a;
  }
}
