package hustings.model.topology;

/** A node's place in a {@link Lattice}: (x, y, z) within layer v. */
public record Coordinates(int x, int y, int z, int v) {
  /**
   * Where a link leads, whether or not a node is there. Links 1 to 3 change x, y and z. Link 4 is
   * the hive's vertical link, and link 5 the opposite one, which only the 3D honeycomb has.
   */
  public Coordinates across(int link) {
    int flat = x + y + z == 1 ? 1 : -1;
    int vertical = ((x + y + z + v) & 1) == 1 ? 1 : -1;
    return switch (link) {
      case 1 -> new Coordinates(x + flat, y, z, v);
      case 2 -> new Coordinates(x, y + flat, z, v);
      case 3 -> new Coordinates(x, y, z + flat, v);
      case 4 -> new Coordinates(x, y, z, v + vertical);
      case 5 -> new Coordinates(x, y, z, v - vertical);
      default -> throw new IllegalArgumentException("no link " + link);
    };
  }

  @Override
  public String toString() {
    return "(" + x + "," + y + "," + z + "," + v + ")";
  }
}
