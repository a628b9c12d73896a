package hustings.verify.jpf;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;

import java.util.Map;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * Two small subclasses for JPF's extension points. They are generated because JPF is not there when
 * this project is compiled.
 */
final class Extensions {
  static final String SERIALIZER = "HustingsSerializer";
  static final String HEAP = "HustingsHeap";

  private static final String VM = "gov.nasa.jpf.vm.";
  private static final String CONTEXT = VM + "AllocationContext";

  private Extensions() {}

  static Map<String, byte[]> classes() {
    return Map.of(SERIALIZER, serializer(), HEAP, heap());
  }

  /**
   * Tells states apart by their stack frames alone. The heap would split one model state by the way
   * it was reached: by which equal objects happen to be shared, and which classes are loaded.
   */
  private static byte[] serializer() {
    String parent = "gov/nasa/jpf/vm/serialize/CFSerializer";
    ClassWriter type = Bytecode.newClass(ClassWriter.COMPUTE_MAXS, SERIALIZER, parent);
    Bytecode.end(callingSuper(type, parent, "void <init>()"));
    Bytecode.end(override(type, "void serializeClassLoaders()"));
    Bytecode.end(override(type, "void processReference(int)"));
    return type.toByteArray();
  }

  /**
   * Puts each object in the first free place. JPF's own heap walks two stacks for every allocation,
   * to give the object the same address on every path, which our serializer has no use for.
   */
  private static byte[] heap() {
    String parent = "gov/nasa/jpf/vm/OVHeap";
    Type self = Type.getObjectType(HEAP);
    ClassWriter type =
        Bytecode.newClass(ClassWriter.COMPUTE_FRAMES, HEAP, parent, CONTEXT.replace('.', '/'));
    Bytecode.end(
        callingSuper(type, parent, "void <init>(gov.nasa.jpf.Config, " + VM + "KernelState)"));
    for (String method :
        new String[] {
          " getSUTAllocationContext(" + VM + "ClassInfo, " + VM + "ThreadInfo)",
          " getSystemAllocationContext(" + VM + "ClassInfo, " + VM + "ThreadInfo, int)",
          " extend(" + VM + "ClassInfo, int)"
        }) {
      GeneratorAdapter code = override(type, CONTEXT + method);
      code.loadThis();
      Bytecode.end(code);
    }
    // Collecting frees places, so the search for one begins again.
    GeneratorAdapter collect = callingSuper(type, parent, "void gc()");
    collect.loadThis();
    collect.push(0);
    collect.putField(self, "nextSgoid", Type.INT_TYPE);
    Bytecode.end(collect);
    GeneratorAdapter code = override(type, "int getNewElementInfoIndex(" + CONTEXT + ")");
    // while (get(++nextSgoid) != null) {} return nextSgoid;
    Label next = code.mark();
    code.loadThis();
    code.loadThis();
    code.dup();
    code.getField(self, "nextSgoid", Type.INT_TYPE);
    code.push(1);
    code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
    code.dupX1();
    code.putField(self, "nextSgoid", Type.INT_TYPE);
    code.invokeVirtual(self, Method.getMethod(VM + "ElementInfo get(int)"));
    code.ifNonNull(next);
    code.loadThis();
    code.getField(self, "nextSgoid", Type.INT_TYPE);
    Bytecode.end(code);
    return type.toByteArray();
  }

  private static GeneratorAdapter override(ClassWriter type, String method) {
    return Bytecode.method(type, ACC_PUBLIC, Method.getMethod(method));
  }

  private static GeneratorAdapter callingSuper(ClassWriter type, String parent, String signature) {
    Method method = Method.getMethod(signature);
    GeneratorAdapter code = override(type, signature);
    code.loadThis();
    code.loadArgs();
    code.visitMethodInsn(INVOKESPECIAL, parent, method.getName(), method.getDescriptor(), false);
    return code;
  }
}
