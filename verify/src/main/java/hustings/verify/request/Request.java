package hustings.verify.request;

import hustings.model.InvalidInputException;
import hustings.verify.source.SourceFiles;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A command with its options, for {@link Runner}. It is immutable.
 *
 * @param given each option that was given, if only at its default: its value, or its text
 * @param logs for {@code validate}
 */
public record Request(Kind kind, Map<Option<?>, Object> given, List<Path> logs) {
  /** The commands that give a verdict on an election. */
  public enum Kind {
    CHECK,
    RUN,
    CAMPAIGN,
    CONFORM,
    VALIDATE;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static Request of(Kind kind) {
    return new Request(kind, Map.of(), List.of());
  }

  /** The same options for another command, which ignores those that it has no use for. */
  public Request as(Kind other) {
    return new Request(other, given, logs);
  }

  public Request withLogs(List<Path> files) {
    return new Request(kind, given, List.copyOf(files));
  }

  /** With an option set, or with it not given if the value is null. */
  public <T> Request with(Option<T> option, @Nullable T value) {
    return put(option, value);
  }

  /** With an option as it is typed. Text of the wrong type is refused at once. */
  public Request withText(Option<?> option, @Nullable String text) {
    return put(option, text == null || option.type() == String.class ? text : option.read(text));
  }

  /** With a {@code .java} file as ALG compiled, into an algorithm or {@link Options#NODES}. */
  public Request compiled() {
    String file = text(Options.ALG, "");
    if (file.endsWith(".java")) {
      Request rest = with(Options.ALG, null).with(Options.CLASS_PATH, null);
      return SourceFiles.load(
          Path.of(file),
          get(Options.CLASS_PATH),
          algorithm -> rest.with(Options.ALG, algorithm),
          nodes -> rest.with(Options.NODES, nodes));
    } else if (isGiven(Options.CLASS_PATH)) {
      throw new InvalidInputException("--class-path is only for a .java file with a MutableNode");
    }
    return this;
  }

  private Request put(Option<?> option, @Nullable Object value) {
    Map<Option<?>, Object> changed = new HashMap<>(given);
    changed.compute(option, (key, before) -> value);
    return new Request(kind, Map.copyOf(changed), logs);
  }

  public boolean isGiven(Option<?>... anyOf) {
    return Stream.of(anyOf).anyMatch(given::containsKey);
  }

  /** An option's value, or null if it was not given. */
  @SuppressWarnings("unchecked") // Only with(), which is typed, stores anything but text.
  public <T> @Nullable T find(Option<T> option) {
    Object value = given.get(option);
    return value instanceof String text ? option.read(text) : (T) value;
  }

  /** The value of an option that was given, or has a default. */
  public <T> T get(Option<T> option) {
    T value = isGiven(option) ? find(option) : option.usual();
    if (value == null) {
      throw new InvalidInputException(kind.label() + " needs " + option.name());
    }
    return value;
  }

  /** An option as it was typed, or else some other text. */
  public String text(Option<?> option, String otherwise) {
    return given.get(option) instanceof String text ? text : otherwise;
  }
}
