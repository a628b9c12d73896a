package hustings.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Files that lie beside a class, wherever that was loaded from. */
public final class Resources {
  private Resources() {}

  public static String text(Class<?> neighbour, String name) {
    return new String(bytes(neighbour, name), UTF_8);
  }

  /** The code of a class that has the same loader, by its binary or internal name. */
  public static byte[] classFile(Class<?> neighbour, String name) {
    return bytes(neighbour, "/" + name.replace('.', '/') + ".class");
  }

  private static byte[] bytes(Class<?> neighbour, String name) {
    try (InputStream in = neighbour.getResourceAsStream(name)) {
      if (in == null) {
        throw new IOException("this build lacks " + name);
      }
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
