package hustings.verify.vectors;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/**
 * Numbers the outcomes of branches, and puts probes on them: both ways of a conditional jump, each
 * arm of a switch, and the entry of each method. Probes add no jumps, so stack frames stay valid.
 */
final class Branches {
  private static final String PROBES = Type.getInternalName(Probes.class);
  private static final String OBJECTS = "(Ljava/lang/Object;Ljava/lang/Object;II)V";

  private final List<String> places = new ArrayList<>();

  List<String> places() {
    return places;
  }

  void probe(ClassNode type, MethodNode method) {
    boolean accessor =
        type.recordComponents != null
            && type.recordComponents.stream()
                .anyMatch(part -> method.name.equals(part.name) && method.desc.startsWith("()"));
    if (accessor || (method.access & Opcodes.ACC_BRIDGE) != 0) {
      return;
    }
    String place = type.sourceFile;
    boolean entered = false;
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof LineNumberNode line) {

        place = type.sourceFile + ":" + line.line;
        if (!entered) {
          method.instructions.insert(reach(place));
          entered = true;
        }

      } else if (instruction instanceof JumpInsnNode jump && jump.getOpcode() != Opcodes.GOTO) {
        method.instructions.insertBefore(jump, compare(jump.getOpcode(), place));
      } else if (instruction instanceof TableSwitchInsnNode table) {
        probeArms(method, table.labels, table.dflt, place);
      } else if (instruction instanceof LookupSwitchInsnNode lookup) {
        probeArms(method, lookup.labels, lookup.dflt, place);
      }
    }
  }

  private void probeArms(
      MethodNode method, List<LabelNode> cases, LabelNode otherwise, String place) {
    Set<LabelNode> arms = new LinkedHashSet<>(cases);
    arms.add(otherwise);
    for (LabelNode arm : arms) {
      AbstractInsnNode first = arm;
      while (first.getOpcode() < 0) {
        first = first.getNext();
      }
      // A frame names an object under construction by the label of its NEW.
      if (first.getOpcode() == Opcodes.NEW) {
        method.instructions.insert(first, reach(place));
      } else {
        method.instructions.insertBefore(first, reach(place));
      }
    }
  }

  private InsnList reach(String place) {
    InsnList code = new InsnList();
    code.add(new LdcInsnNode(places.size()));
    code.add(new MethodInsnNode(Opcodes.INVOKESTATIC, PROBES, "reach", "(I)V"));
    places.add(place);
    return code;
  }

  /** Copies the jump's operands, with zero or null for a second that it only implies. */
  private InsnList compare(int opcode, String place) {
    InsnList code = new InsnList();
    int binary = opcode;
    if (opcode <= Opcodes.IFLE) {
      code.add(new InsnNode(Opcodes.DUP));
      code.add(new InsnNode(Opcodes.ICONST_0));
      binary = opcode - Opcodes.IFEQ + Opcodes.IF_ICMPEQ;
    } else if (opcode >= Opcodes.IFNULL) {
      code.add(new InsnNode(Opcodes.DUP));
      code.add(new InsnNode(Opcodes.ACONST_NULL));
      binary = opcode - Opcodes.IFNULL + Opcodes.IF_ACMPEQ;
    } else {
      code.add(new InsnNode(Opcodes.DUP2));
    }
    code.add(new LdcInsnNode(binary));
    code.add(new LdcInsnNode(places.size()));
    code.add(
        new MethodInsnNode(
            Opcodes.INVOKESTATIC,
            PROBES,
            "compare",
            binary <= Opcodes.IF_ICMPLE ? "(IIII)V" : OBJECTS));
    places.addAll(List.of(place, place));
    return code;
  }
}
