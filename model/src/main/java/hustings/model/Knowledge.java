package hustings.model;

/** What a node may know beyond its id and its ports. See {@link Node}. */
public enum Knowledge {
  SIZE,
  DIAMETER,
  NEIGHBOURS,
  MEMBERS,
  COORDINATES,
  TREE,
  FAILED_LEADER
}
