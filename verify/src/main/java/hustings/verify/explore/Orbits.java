package hustings.verify.explore;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What each permutation makes of each value, as far as it has been learnt. */
final class Orbits<T> {
  /** The value is the image of the orbit's first under this permutation. */
  private record Place<T>(List<T> orbit, int permutation) {}

  private final Automorphisms group;
  private final Map<T, Place<T>> places = new HashMap<>();

  Orbits(Automorphisms group) {
    this.group = group;
  }

  /**
   * Learns the images of a value, by permutation, and so those of its images. Says false if that
   * contradicts what is known.
   */
  boolean learn(List<T> images) {
    int toPlace = places.containsKey(images.get(Automorphisms.IDENTITY)) ? 1 : group.size;
    for (int inner = 0; inner < toPlace; inner++) {
      Place<T> known = places.putIfAbsent(images.get(inner), new Place<>(images, inner));
      for (int outer = 0; known != null && outer < group.size; outer++) {
        if (!image(known, outer).equals(images.get(group.after(outer, inner)))) {
          return false;
        }
      }
    }
    return true;
  }

  @Nullable List<T> images(T value) {
    Place<T> place = places.get(value);
    return place == null
        ? null
        : IntStream.range(0, group.size).mapToObj(each -> image(place, each)).toList();
  }

  private T image(Place<T> place, int permutation) {
    return place.orbit.get(group.after(permutation, place.permutation));
  }
}
