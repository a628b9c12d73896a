package hustings.model.network;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Tells an algorithm's own classes from libraries, and finds their static fields. */
final class OwnCode {
  private static final ClassValue<List<Field>> STATICS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          Set<Class<?>> classes = new LinkedHashSet<>();
          collect(type, type, classes);
          return classes.stream().flatMap(each -> declaredStatics(each).stream()).toList();
        }
      };

  private OwnCode() {}

  /** Whether a class comes from the same file or jar as another, or from a folder of classes. */
  static boolean includes(Class<?> main, Class<?> type) {
    if (Shape.isJdk(type.getName()) || type.isArray()) {
      return false;
    }
    boolean together = type.getProtectionDomain().equals(main.getProtectionDomain());
    if (type.getName().startsWith("hustings.")) {
      return together && type.getPackageName().equals(main.getPackageName());
    }
    CodeSource source = type.getProtectionDomain().getCodeSource();
    return together || (source != null && String.valueOf(source.getLocation()).endsWith("/"));
  }

  /** The static fields of a class, and of all its own code that it can reach. */
  static List<Field> statics(Class<?> type) {
    return STATICS.get(type);
  }

  private static void collect(Class<?> main, Class<?> type, Set<Class<?>> found) {
    if (!includes(main, type) || Opaque.class.isAssignableFrom(type) || !found.add(type)) {
      return;
    }
    List<Class<?>> next = new ArrayList<>(List.of(type.getInterfaces()));
    if (type.getSuperclass() != null) {
      next.add(type.getSuperclass());
    }
    if (type.isHidden()) {
      next.add(type.getNestHost());
    }
    for (String name : used(type)) {
      try {
        if (!Shape.isJdk(name)) {
          next.add(Class.forName(name, false, type.getClassLoader()));
        }
      } catch (ClassNotFoundException | LinkageError e) {
        // No handler can use it either.
      }
    }
    next.forEach(each -> collect(main, each, found));
  }

  /** Reading a field initializes its class. Coverage tools count in synthetic fields. */
  private static List<Field> declaredStatics(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    try {
      for (Field field : type.getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers())
            && !field.isSynthetic()
            && field.trySetAccessible()) {
          Object unused = Shape.read(field, null);
          fields.add(field);
        }
      }
    } catch (Error e) {
      // A handler that uses the class will throw, and be blamed.
    }
    return fields;
  }

  /** The classes whose fields or methods a class names, from its constant pool (JVMS 4.4). */
  private static List<String> used(Class<?> type) {
    String path = "/" + type.getName().replace('.', '/') + ".class";
    try (InputStream file = type.getResourceAsStream(path)) {
      if (file == null) {
        return List.of();
      }
      DataInputStream in = new DataInputStream(new ByteArrayInputStream(file.readAllBytes()));
      in.skipNBytes(8);
      String[] texts = new String[in.readUnsignedShort()];
      int[] names = new int[texts.length];
      Set<Integer> owners = new LinkedHashSet<>();
      for (int index = 1; index < texts.length; index++) {
        switch (in.readUnsignedByte()) {
          case 1 -> texts[index] = in.readUTF();
          case 7 -> names[index] = in.readUnsignedShort();
          case 9, 10, 11 -> owners.add(in.readInt() >>> 16);
          case 8, 16, 19, 20 -> in.skipNBytes(2);
          case 15 -> in.skipNBytes(3);
          case 5, 6 -> {
            in.skipNBytes(8);
            index++;
          }
          default -> in.skipNBytes(4);
        }
      }
      return owners.stream().map(owner -> texts[names[owner]].replace('/', '.')).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
