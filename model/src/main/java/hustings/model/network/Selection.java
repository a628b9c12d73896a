package hustings.model.network;

import hustings.model.InvalidInputException;
import hustings.model.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the user has chosen from what an algorithm declares.
 *
 * @param properties the names of those to judge; empty for all
 * @param settings values for some of its parameters
 */
public record Selection(List<String> properties, List<Setting> settings) {
  public static final Selection USUAL = new Selection(List.of(), List.of());

  /** A parameter's value. */
  public record Setting(String name, long value) {}

  public Selection judging(List<String> names) {
    return new Selection(List.copyOf(names), settings);
  }

  /** With a value, in place of any earlier one for that name. */
  public Selection set(String name, long value) {
    List<Setting> all = new ArrayList<>(settings);
    all.removeIf(setting -> setting.name().equals(name));
    all.add(new Setting(name, value));
    return new Selection(properties, List.copyOf(all));
  }

  /**
   * The value of each of a spec's parameters.
   *
   * @throws InvalidInputException if something else is set
   */
  public Map<String, Long> parameters(Spec spec) {
    Map<String, Long> values =
        settings.isEmpty() ? spec.parameters() : new TreeMap<>(spec.parameters());
    for (Setting setting : settings) {
      if (values.put(setting.name(), setting.value()) == null) {
        throw new InvalidInputException(
            spec.name()
                + " has no parameter '"
                + setting.name()
                + "'"
                + (spec.parameters().isEmpty()
                    ? ""
                    : "; it has " + String.join(", ", spec.parameters().keySet())));
      }
    }
    return values;
  }
}
