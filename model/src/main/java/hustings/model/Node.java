package hustings.model;

import hustings.model.topology.Coordinates;
import hustings.model.topology.Lattice;
import java.util.List;
import java.util.OptionalInt;

/**
 * What a node knows of itself. A method that names a {@link Knowledge} throws unless the
 * algorithm's {@link Spec} declares it.
 */
public interface Node {
  /** On a ring, the port that faces the predecessor. */
  int PREDECESSOR = 0;

  /** On a ring, the port that faces the successor. */
  int SUCCESSOR = 1;

  /** Distinct and non-negative, with gaps. Zero is an id like any other. */
  long id();

  /** How many ports the node has, numbered from 0, whether or not their links are up. */
  int ports();

  /** Whether the link on a port is up, as far as the node has been told. */
  boolean isUp(int port);

  /** {@link Knowledge#SIZE}: the number of nodes. */
  int size();

  /** {@link Knowledge#DIAMETER}: the longest shortest path of the network as first laid out. */
  int diameter();

  /** {@link Knowledge#NEIGHBOURS}: the id at the far end of a port. */
  long neighbour(int port);

  /** {@link Knowledge#MEMBERS}: every node's id, ascending. */
  List<Long> members();

  /** {@link Knowledge#COORDINATES}: the shape and size of the hive or honeycomb. */
  Lattice lattice();

  /** {@link Knowledge#COORDINATES}: where the node is in it. */
  Coordinates coordinates();

  /**
   * {@link Knowledge#TREE}: the port towards the root of a fixed spanning tree; none at the root.
   */
  OptionalInt parent();

  /** {@link Knowledge#TREE}: the ports that lead to the node's children, ascending. */
  List<Integer> children();

  /** {@link Knowledge#FAILED_LEADER}: whether this is the old leader, which may not stand. */
  boolean failed();

  /** The value of a parameter that the spec declares. */
  long parameter(String name);
}
