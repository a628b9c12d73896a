package hustings.verify.objects;

import hustings.model.network.Shape;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The fields of a class that are not the JDK's, transient ones too.
 *
 * @param base the nearest class of the JDK's, whose fields are closed to reflection
 * @param isValue it never changes, and its text says all that it holds
 * @param isOutput it is a logger or the like, which does not decide what a node does
 */
record Layout(List<Slot> slots, Class<?> base, boolean isValue, boolean isOutput) {
  private static final Pattern VALUES =
      Pattern.compile(
          "java\\.(lang\\.(Character|Byte|Short|Float|Double|Class)|math\\.Big\\w+|time\\.(?!Clock)[A-Z]\\w+"
              + "|util\\.(UUID|Optional(Int|Long|Double)|Locale)|net\\.(Inet\\w*Address|URI)|io\\.File)");

  /** The JDK's classes that hold nothing. */
  private static final Set<Class<?>> EMPTY =
      Set.of(
          Object.class,
          Record.class,
          Enum.class,
          Number.class,
          java.time.Clock.class,
          java.util.AbstractMap.class,
          java.util.AbstractSet.class,
          java.util.AbstractList.class,
          java.util.AbstractCollection.class,
          java.util.AbstractQueue.class,
          java.util.concurrent.AbstractExecutorService.class);

  private static final ClassValue<Layout> ALL =
      new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
          return read(type);
        }
      };

  /**
   * One field.
   *
   * @param label its name, and its class's too if a subclass hides it
   * @param holdsInts its type names {@code int} or {@code Integer}, so those need no tag in it
   */
  record Slot(Field field, String label, boolean holdsInts) {}

  static Layout of(Class<?> type) {
    return ALL.get(type);
  }

  private static Layout read(Class<?> type) {
    List<Slot> slots = new ArrayList<>();
    Class<?> owner = type;
    for (; !owner.isArray() && !isJdk(owner); owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          field.setAccessible(true);
          String name = field.getName();
          boolean hidden = slots.stream().anyMatch(slot -> slot.label.equals(name));
          boolean ints =
              field.getGenericType().getTypeName().matches("int(\\[])*|.*java\\.lang\\.Integer.*");
          slots.add(new Slot(field, hidden ? name + " of " + owner.getName() : name, ints));
        }
      }
    }
    boolean output =
        Stream.concat(Stream.of(type, owner), Stream.of(type.getInterfaces()))
            .anyMatch(
                each ->
                    NodeClassLoader.isLogging(each.getName()) || each == java.io.PrintStream.class);
    return new Layout(List.copyOf(slots), owner, VALUES.matcher(type.getName()).matches(), output);
  }

  static boolean isJdk(Class<?> type) {
    return type.getClassLoader() == null
        || (type.getModule().isNamed() && Shape.isJdk(type.getName()));
  }

  /** Whether its objects are nothing but its slots. */
  boolean isWhole() {
    return EMPTY.contains(base);
  }
}
