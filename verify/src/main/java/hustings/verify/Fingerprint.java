package hustings.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import hustings.model.Algorithm;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** Digests of what a job depends on, so that results for other code are never taken for its own. */
public final class Fingerprint {
  /**
   * An algorithm, or a loader of algorithms, that knows better than their class what they depend
   * on.
   */
  public interface Custom {
    String fingerprint();
  }

  private Fingerprint() {}

  /** The algorithm's name and compiled code. */
  public static String of(Algorithm<?, ?> algorithm) {
    if (algorithm instanceof Custom custom) {
      return custom.fingerprint();
    } else if (algorithm.getClass().getClassLoader() instanceof Custom loader) {
      return ofText(algorithm.spec().name() + loader.fingerprint());
    }
    List<String> classes =
        Stream.<Class<?>>iterate(
                algorithm.getClass(),
                type -> type != Object.class && type != Record.class,
                Class::getSuperclass)
            .flatMap(type -> Arrays.stream(type.getNestMembers()))
            .sorted(Comparator.comparing(Class::getName))
            .map(type -> ofBytes(Resources.classFile(type, type.getName())))
            .toList();
    return ofText(algorithm.spec().name() + classes);
  }

  public static String ofText(String text) {
    return ofBytes(text.getBytes(UTF_8));
  }

  public static String ofBytes(byte[] bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new LinkageError("every JDK has SHA-256", e);
    }
  }
}
