package hustings.verify.objects;

import hustings.verify.json.Wire;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Short names for classes, of which no two are the same. */
final class ClassNames {
  private final Map<Class<?>, String> names = new ConcurrentHashMap<>();
  private final Map<String, Integer> uses = new HashMap<>();

  String of(Class<?> type) {
    return names.computeIfAbsent(type, this::next);
  }

  private synchronized String next(Class<?> type) {
    String name =
        type.isHidden() ? "lambda" : type.isAnonymousClass() ? "anonymous" : Wire.kindOf(type);
    int use = uses.merge(name, 1, Integer::sum);
    return use == 1 ? name : name + "#" + use;
  }
}
