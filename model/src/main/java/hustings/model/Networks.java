package hustings.model;

import hustings.model.topology.Topology;

/** The topologies that an algorithm accepts. */
public enum Networks {
  /** A ring on which nodes send only to their successor. */
  ONE_WAY_RING("a one-way ring"),
  RING("a two-way ring"),
  /** Any network whose nodes have hive coordinates. */
  HIVE("a hive or honeycomb"),
  COMPLETE("a complete graph"),
  CONNECTED("a connected graph"),
  ANY("any graph");

  private final String phrase;

  Networks(String phrase) {
    this.phrase = phrase;
  }

  public String phrase() {
    return phrase;
  }

  public boolean accepts(Topology topology) {
    return switch (this) {
      case ONE_WAY_RING, RING -> topology.isRing();
      case HIVE -> topology.lattice().isPresent();
      case COMPLETE -> topology.isComplete();
      case CONNECTED -> topology.components().count() == 1;
      case ANY -> true;
    };
  }
}
