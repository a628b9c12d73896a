package hustings.verify.jpf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.network.Fingerprinted;
import hustings.verify.jpf.driver.Fingerprints;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;

/** The rewritten methods against the JDK's own, on an ordinary JVM. */
class RecordRewriterTest {
  record Empty() {}

  record Every(
      boolean flag,
      char letter,
      byte tiny,
      short small,
      int size,
      long id,
      float f,
      double d,
      Object any) {}

  private static final List<Object> BASE =
      List.of(true, 'x', (byte) -1, (short) 2, -3, 1L << 40, 0.0f, Double.NaN, List.of(1L));
  private static final Object[] OTHER = {false, 'y', (byte) 1, (short) -2, 3, 0L, -0.0f, 0.5, null};

  private static final class Loader extends ClassLoader {
    Loader() {
      super(RecordRewriterTest.class.getClassLoader());
    }

    Class<?> rewritten(Class<?> type) throws IOException {
      byte[] bytes = Classes.read(type.getName().replace('.', '/'), List.of(getParent()));
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
      new ClassReader(bytes).accept(new RecordRewriter(writer), 0);
      byte[] result = writer.toByteArray();
      assertThat(new String(result, ISO_8859_1)).doesNotContain("ObjectMethods");
      return defineClass(type.getName(), result, 0, result.length);
    }
  }

  private static Object make(Class<?> type, List<Object> parts)
      throws ReflectiveOperationException {
    Constructor<?> constructor = type.getDeclaredConstructors()[0];
    constructor.setAccessible(true);
    return constructor.newInstance(parts.toArray());
  }

  private static Object assertAlike(Class<?> type, Class<?> rewritten, List<Object> parts)
      throws ReflectiveOperationException {
    Object original = make(type, parts);
    Object copy = make(rewritten, parts);
    assertThat(copy)
        .isInstanceOf(Fingerprinted.class)
        .hasToString(original.toString())
        .hasSameHashCodeAs(original)
        .isEqualTo(make(rewritten, parts))
        .isNotEqualTo(original)
        .isNotEqualTo(null);
    assertThat(Fingerprints.of(copy)).isEqualTo(Fingerprints.of(original));
    return copy;
  }

  @Test
  void everyComponentCounts() throws Exception {
    Class<?> rewritten = new Loader().rewritten(Every.class);
    Object base = assertAlike(Every.class, rewritten, BASE);

    for (int index = 0; index < OTHER.length; index++) {
      List<Object> parts = new ArrayList<>(BASE);
      parts.set(index, OTHER[index]);
      Object changed = assertAlike(Every.class, rewritten, parts);
      assertThat(changed).isNotEqualTo(base);
      assertThat(Fingerprints.of(changed)).isNotEqualTo(Fingerprints.of(base));
    }
  }

  @Test
  void aRecordMayHaveNoComponents() throws Exception {
    assertAlike(Empty.class, new Loader().rewritten(Empty.class), List.of());
  }
}
