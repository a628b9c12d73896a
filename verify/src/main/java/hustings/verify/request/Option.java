package hustings.verify.request;

import hustings.model.InvalidInputException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One option of a {@link Request}. {@link Options} lists them all.
 *
 * @param <T> its value, once read
 */
public final class Option<T> {
  private final String name;
  private final String label;
  private final Syntax<T> syntax;
  private final String help;
  private final Set<Request.Kind> kinds;
  private final Map<String, String> helpByCommand = new HashMap<>();
  private @Nullable T usual;
  private boolean setsFaults;
  private boolean repeatable;

  /**
   * How a value is written.
   *
   * @param type what the command line takes it for; the meaning of a {@code String} is worked out
   *     only when it is needed, since that may read a file
   * @param expected ends the message about a value of another type
   */
  record Syntax<T>(Class<?> type, String expected, Function<String, T> reader) {
    private static final String WHOLE = "a whole number, or is too large";

    static final Syntax<String> TEXT = text(value -> value);
    static final Syntax<Integer> INT = new Syntax<>(Integer.class, WHOLE, Integer::valueOf);
    static final Syntax<Long> LONG = new Syntax<>(Long.class, WHOLE, Long::valueOf);
    static final Syntax<Double> DOUBLE = new Syntax<>(Double.class, "a number", Double::valueOf);
    static final Syntax<Path> FILE = new Syntax<>(Path.class, "a file name", Path::of);
    static final Syntax<Boolean> FLAG =
        new Syntax<>(boolean.class, "true or false", value -> oneOf(value, true, false));

    static <T> Syntax<T> text(Function<String, T> reader) {
      return new Syntax<>(String.class, "understood", reader);
    }

    static <E extends Enum<E>> Syntax<E> choice(Class<E> type) {
      E[] all = type.getEnumConstants();
      return new Syntax<>(type, "one of " + List.of(all), value -> oneOf(value, all));
    }

    @SafeVarargs
    private static <T> T oneOf(String value, T... choices) {
      for (T choice : choices) {
        if (choice.toString().equalsIgnoreCase(value)) {
          return choice;
        }
      }
      throw new IllegalArgumentException(value);
    }
  }

  Option(String name, String label, Syntax<T> syntax, String help, Set<Request.Kind> kinds) {
    this.name = name;
    this.label = label;
    this.syntax = syntax;
    this.help = help;
    this.kinds = kinds;
  }

  Option<T> byDefault(T value) {
    usual = value;
    return this;
  }

  Option<T> helpIn(String command, String words) {
    helpByCommand.put(command, words);
    return this;
  }

  /** Giving it, even at its default, leaves out the faults that a plan would choose. */
  Option<T> settingFaults() {
    setsFaults = true;
    return this;
  }

  /** Its value is a list, whose items may also be given one at a time. */
  Option<T> repeatable() {
    repeatable = true;
    return this;
  }

  public boolean isRepeatable() {
    return repeatable;
  }

  /** As in a suite: without dashes. */
  public String name() {
    return name;
  }

  /** What stands for the value in the help. */
  public String label() {
    return label;
  }

  public Class<?> type() {
    return syntax.type();
  }

  public String help(String command) {
    return helpByCommand.getOrDefault(command, help);
  }

  public boolean isFor(Request.Kind kind) {
    return kinds.contains(kind);
  }

  boolean setsFaults() {
    return setsFaults;
  }

  @Nullable T usual() {
    return usual;
  }

  T read(String text) {
    try {
      return syntax.reader().apply(text);
    } catch (IllegalArgumentException e) {
      throw new InvalidInputException(
          "Invalid value for option '%s': '%s' is not %s".formatted(this, text, syntax.expected()),
          e);
    }
  }

  @Override
  public String toString() {
    return "--" + name;
  }
}
