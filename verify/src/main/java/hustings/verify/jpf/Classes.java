package hustings.verify.jpf;

import static org.objectweb.asm.Opcodes.ASM9;

import hustings.model.network.Shape;
import hustings.model.network.SharedData;
import hustings.verify.jpf.driver.ClassCache;
import hustings.verify.jpf.driver.JpfChoices;
import hustings.verify.jpf.driver.Unwatched;
import hustings.verify.jpf.driver.Values;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/**
 * Gathers the classes that JPF is to load. They are read through class loaders, so it makes no
 * difference whether they lie in a folder, in a jar or in memory.
 */
final class Classes {
  private static final String CHOICES = Type.getInternalName(JpfChoices.class);
  private static final String VALUES = Type.getInternalName(Values.class);
  private static final String VERIFY = "gov/nasa/jpf/vm/Verify";

  private static final Map<String, String> STAND_INS =
      Map.of(
          Type.getInternalName(ClassValue.class), Type.getInternalName(ClassCache.class),
          Type.getInternalName(SharedData.class), Type.getInternalName(Unwatched.class));

  private final Set<String> seen = new HashSet<>();
  private final Deque<String> pending = new ArrayDeque<>();

  private final Map<String, byte[]> all = new HashMap<>();

  private Classes() {}

  /** The entry point for a task and every class that it can reach, rewritten, by internal name. */
  static Map<String, byte[]> of(Runnable task) throws JpfException, IOException {
    EntryPoint entry = new EntryPoint(task);
    Classes classes = new Classes();
    // The JDK's rewritten classes call it too.
    classes.pending.add(VALUES);
    classes.seen.add(VALUES);
    classes.add(EntryPoint.NAME, entry.bytes());
    while (!classes.pending.isEmpty()) {
      String name = classes.pending.remove();
      byte[] bytes = read(name, entry.loaders());
      if (bytes != null) {
        classes.add(name, bytes);
      }
    }
    return classes.all;
  }

  /** Null if there is no such class, which matters only if JPF comes to need it. */
  static byte @Nullable [] read(String name, Collection<ClassLoader> loaders) throws IOException {
    for (ClassLoader loader : loaders) {
      try (InputStream in = loader.getResourceAsStream(name + ".class")) {
        if (in != null) {
          return in.readAllBytes();
        }
      }
    }
    return null;
  }

  private void add(String className, byte[] bytes) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    Remapper references =
        new Remapper(ASM9) {
          @Override
          public String map(String given) {
            String name = STAND_INS.getOrDefault(given, given);
            if (name.equals(CHOICES)) {
              return VERIFY;
            }
            if (!Shape.isJdk(name.replace('/', '.')) && seen.add(name)) {
              pending.add(name);
            }
            return name;
          }
        };
    CallRewriter calls = new CallRewriter(new WithoutNest(new ClassRemapper(writer, references)));
    new ClassReader(bytes).accept(new RecordRewriter(calls), ClassReader.SKIP_FRAMES);
    all.put(className, writer.toByteArray());
    calls.lambdas.forEach(this::add);
  }

  /** An algorithm that is nested in a test would otherwise bring the test's libraries along. */
  private static final class WithoutNest extends ClassVisitor {
    WithoutNest(ClassVisitor next) {
      super(ASM9, next);
    }

    @Override
    public void visitNestHost(String host) {}

    @Override
    public void visitNestMember(String member) {}

    @Override
    public void visitOuterClass(String owner, String name, String descriptor) {}

    @Override
    public void visitInnerClass(String name, String outer, String innerName, int access) {}
  }
}
