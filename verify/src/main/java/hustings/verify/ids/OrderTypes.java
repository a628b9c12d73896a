package hustings.verify.ids;

import java.util.ArrayList;
import java.util.List;

/** The ways in which a few abstract ids can be ordered, with ties. */
final class OrderTypes {

  private OrderTypes() {}

  /** Each gives every id its rank, from 0 with no gaps. An id beats those of lower rank. */
  static List<int[]> of(List<IdClass> ids, int most) {
    List<int[]> types = List.of(new int[0]);
    for (int next = 0; next < ids.size(); next++) {
      List<int[]> longer = new ArrayList<>();
      for (int[] ranks : types) {
        int used = 0;
        for (int rank : ranks) {
          used = Math.max(used, rank + 1);
        }
        // An odd place is a tie with a rank, and an even one is the gap below it.
        for (int place = 0; place <= 2 * used; place++) {
          if (fits(ids, ranks, place)) {
            longer.add(inserted(ranks, place));
          }
        }
      }
      if (longer.size() > most) {
        throw new AbstractionException(
            "holds " + ids.size() + " ids at once, which have over " + most + " orders");
      }
      types = longer;
    }
    return types;
  }

  private static boolean fits(List<IdClass> ids, int[] ranks, int place) {
    for (int index = 0; index < ranks.length; index++) {
      int outcome = Integer.signum(place - (2 * ranks[index] + 1));
      if (!ids.get(ranks.length).allows(ids.get(index), outcome)) {
        return false;
      }
    }
    return true;
  }

  private static int[] inserted(int[] ranks, int place) {
    int[] longer = new int[ranks.length + 1];
    for (int index = 0; index < ranks.length; index++) {
      longer[index] = ranks[index] + (place % 2 == 0 && ranks[index] >= place / 2 ? 1 : 0);
    }
    longer[ranks.length] = place / 2;
    return longer;
  }
}
