package hustings.model.algorithms;

import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The register of reference elections. One line here gives an algorithm every command. */
public final class Algorithms {
  private Algorithms() {}

  public static List<Algorithm<?, ?>> all() {
    return List.of(
        new LeLann(),
        new LeLannList(),
        new ChangRoberts(),
        new Peterson(),
        new ItaiRodeh(),
        new HirschbergSinclair(),
        new VanLeeuwenTan(VanLeeuwenTan.Version.REPAIRED),
        new VanLeeuwenTan(VanLeeuwenTan.Version.PUBLISHED),
        new VanLeeuwenTan(VanLeeuwenTan.Version.SHORTCUT),
        new Bully(),
        new Tree(),
        new Echo(),
        new Manet(),
        new ManetPublished(),
        new Hive(Hive.Version.REPAIRED),
        new Hive(Hive.Version.PUBLISHED),
        new HiveTolerant(),
        new Raft(),
        new RaftPrevote(),
        new ZooKeeper(),
        new Lease());
  }

  /**
   * Finds an algorithm by name.
   *
   * @throws InvalidInputException if there is none
   */
  public static Algorithm<?, ?> named(String name) {
    List<String> names = new ArrayList<>();
    for (Algorithm<?, ?> algorithm : all()) {
      if (algorithm.spec().name().equals(name)) {
        return algorithm;
      }
      names.add(algorithm.spec().name());
    }
    throw new InvalidInputException(
        "unknown algorithm '" + name + "'; choose from " + String.join(", ", names));
  }

  /** An algorithm as stored traces may have run it, if its rules have been repaired since. */
  public static Optional<Algorithm<?, ?>> beforeRepair(String name) {
    return switch (name) {
      case "bully" -> Optional.of(new UnrepairedBully());
      case "zookeeper" -> Optional.of(new UnrepairedZooKeeper());
      default -> Optional.empty();
    };
  }
}
