package hustings.verify.ids;

import static hustings.verify.ids.LongFlow.ID;
import static hustings.verify.ids.ReachableCode.isExternal;
import static hustings.verify.ids.ReachableCode.parameter;
import static hustings.verify.ids.ReachableCode.supertypes;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.D2L;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.DUP2_X1;
import static org.objectweb.asm.Opcodes.DUP2_X2;
import static org.objectweb.asm.Opcodes.F2L;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGE;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.L2D;
import static org.objectweb.asm.Opcodes.L2F;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LALOAD;
import static org.objectweb.asm.Opcodes.LAND;
import static org.objectweb.asm.Opcodes.LASTORE;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LCONST_1;
import static org.objectweb.asm.Opcodes.LDIV;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LMUL;
import static org.objectweb.asm.Opcodes.LNEG;
import static org.objectweb.asm.Opcodes.LONG;
import static org.objectweb.asm.Opcodes.LOR;
import static org.objectweb.asm.Opcodes.LREM;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.LSHL;
import static org.objectweb.asm.Opcodes.LSHR;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.LSUB;
import static org.objectweb.asm.Opcodes.LUSHR;
import static org.objectweb.asm.Opcodes.LXOR;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.NEWARRAY;
import static org.objectweb.asm.Opcodes.POP2;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RET;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.T_LONG;

import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.network.NodeView;
import hustings.verify.ids.IdUsage.Level;
import hustings.verify.ids.ReachableCode.DoubtException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Follows the longs through one method. No id is negative, so a negative constant and a test of the
 * sign tell nothing about one, and are allowed.
 */
final class MethodScan {
  private static final String EQUALS = "(Ljava/lang/Object;)Z";

  private final ReachableCode code;
  private final LongFlow flow;
  private final Class<?> owner;
  private final String source;
  private final MethodNode method;
  private final String key;
  private final AnalyzerAdapter types;

  /** The places of the longs on the operand stack, without the other operands. */
  private final List<String> longs = new ArrayList<>();

  private String at;
  private int operands;

  /** Loads of {@code this}, less those that a constructor is known to use safely. */
  private int loadsOfThis = -1;

  MethodScan(ReachableCode code, Class<?> owner, @Nullable String source, MethodNode method) {
    this.code = code;
    this.owner = owner;
    this.source = source == null ? owner.getName() : source;
    this.method = method;
    flow = code.flow;
    at = this.source;
    key = owner.getName() + "." + method.name + method.desc;
    String name = Type.getInternalName(owner);
    types = new AnalyzerAdapter(name, method.access, method.name, method.desc, null);
  }

  void run() {
    if ((method.access & ACC_NATIVE) != 0) {
      throw doubt("has a native method, " + method.name);
    }
    int slot = (method.access & ACC_STATIC) == 0 ? 1 : 0;
    Type[] parameters = Type.getArgumentTypes(method.desc);
    for (int index = 0; index < parameters.length; slot += parameters[index++].getSize()) {
      if (isLong(parameters[index])) {
        flow.join(local(slot), parameter(scoped(owner, method.name), method.desc, index));
      }
    }
    boolean throwing = false;
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof LineNumberNode number) {
        at = source + ":" + number.line;
      } else if (method.tryCatchBlocks.stream().anyMatch(block -> block.handler == instruction)) {
        throw doubt("catches exceptions, whose text may hold an id");
      } else if (instruction instanceof FrameNode frame) {
        if (types.stack != null && !throwing) {
          jump(frame);
        }
        throwing = false;
        longs.clear();
        while (longs.size() < Collections.frequency(frame.stack, LONG)) {
          longs.add(operandAt(frame, longs.size()));
        }
      } else if (instruction.getOpcode() >= 0) {
        throwing = throwing || mustThrow(instruction);
        if (!throwing) {
          scan(instruction);
        }
      }
      instruction.accept(types);
    }
    if (method.name.equals("<init>") && loadsOfThis > 0) {
      code.leaking.add(owner);
    }
  }

  /** Nothing catches, so such code ends the handler, whatever text it builds on the way. */
  private static boolean mustThrow(AbstractInsnNode first) {
    for (AbstractInsnNode each = first; each != null; each = each.getNext()) {
      int opcode = each.getOpcode();
      if (opcode == ATHROW) {
        return true;
      } else if (each instanceof JumpInsnNode || (opcode >= RET && opcode <= RETURN)) {
        break;
      }
    }
    return false;
  }

  private void scan(AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call) {
      call(call.getOpcode(), type(call.owner), call.name, call.desc);
    } else if (instruction instanceof InvokeDynamicInsnNode call) {
      dynamic(call);
    } else if (instruction instanceof FieldInsnNode access) {
      access(access);
    } else if (instruction instanceof VarInsnNode variable) {
      variable(variable);
    } else if (instruction instanceof JumpInsnNode branch) {
      int opcode = branch.getOpcode();
      if ((opcode == IF_ACMPEQ || opcode == IF_ACMPNE) && !isEnum(1) && !isEnum(2)) {
        throw doubt("uses == on objects, which on boxed ids depends on their values");
      }
      jump(branch.label);
    } else if (instruction instanceof TableSwitchInsnNode table) {
      table.labels.forEach(this::jump);
      jump(table.dflt);
    } else if (instruction instanceof LookupSwitchInsnNode table) {
      table.labels.forEach(this::jump);
      jump(table.dflt);
    } else if (instruction instanceof LdcInsnNode constant) {
      if (constant.cst instanceof Long value) {
        constant(value, instruction);
      } else if (constant.cst instanceof ConstantDynamic || constant.cst instanceof Handle) {
        throw doubt("loads a computed constant");
      }
    } else if (instruction instanceof TypeInsnNode made && made.getOpcode() == NEW) {
      code.make(type(made.desc), at);
    } else if ((instruction instanceof MultiANewArrayInsnNode array && array.desc.endsWith("J"))
        || (instruction.getOpcode() == NEWARRAY && ((IntInsnNode) instruction).operand == T_LONG)) {
      throw doubt("makes a long[], whose zeros are constants");
    } else {
      operate(instruction);
    }
  }

  private void operate(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    switch (opcode) {
      case LCONST_0, LCONST_1 -> constant(opcode - LCONST_0, instruction);
      case LALOAD -> longs.add(ID);
      case LASTORE -> flow.join(pop(), ID);
      case LRETURN -> flow.join(pop(), parameter(method.name, method.desc, -1));
      case LADD, LSUB, LMUL, LDIV, LREM, LAND, LOR, LXOR -> {
        flow.join(pop(), top());
        inspect(top(), "does arithmetic on an id");
      }
      case LNEG, LSHL, LSHR, LUSHR -> inspect(top(), "does arithmetic on an id");
      case L2I, L2F, L2D -> inspect(pop(), "narrows an id");
      case I2L, F2L, D2L -> inspect(push(), "uses another number as an id");
      case LCMP -> {
        flow.join(pop(), top());
        int test = instruction.getNext().getOpcode();
        Level level = test == IFEQ || test == IFNE ? Level.EQUALITY : Level.ORDER;
        String compared = pop();
        if (!isSignTest(instruction.getPrevious())) {
          flow.use(compared, level, at + " compares ids");
        }
      }
      case POP2 -> {
        if (isLong(2)) {
          String unused = pop();
        }
      }
      case DUP2, DUP2_X1, DUP2_X2 -> {
        if (isLong(2)) {
          longs.add(longs.size() - (opcode == DUP2_X2 && isLong(4) ? 2 : 1), top());
        }
      }
      default -> {} // No other instruction makes, takes or reorders longs.
    }
  }

  private void constant(long value, AbstractInsnNode instruction) {
    String place = push();
    if (value >= 0 && !isSignTest(instruction)) {
      inspect(place, "uses the constant " + value + " as an id");
    }
  }

  /** Whether an instruction begins {@code < 0} or {@code >= 0}. */
  private static boolean isSignTest(AbstractInsnNode zero) {
    if (zero.getOpcode() != LCONST_0 || zero.getNext().getOpcode() != LCMP) {
      return false;
    }
    int test = zero.getNext().getNext().getOpcode();
    return test == IFLT || test == IFGE;
  }

  private void variable(VarInsnNode variable) {
    if (variable.getOpcode() == LLOAD) {
      longs.add(local(variable.var));
    } else if (variable.getOpcode() == LSTORE) {
      flow.join(pop(), local(variable.var));
    } else if (variable.getOpcode() == ALOAD && variable.var == 0) {
      loadsOfThis++;
    }
  }

  private void access(FieldInsnNode access) {
    Field field = field(access.owner, access.name);
    int opcode = access.getOpcode();
    if (opcode == PUTSTATIC) {
      throw doubt("writes the static field " + access.name);
    } else if (opcode == PUTFIELD) {
      loadsOfThis -= Modifier.isFinal(field.getModifiers()) ? 1 : 0;
      if (field.getType() == long.class) {
        flow.join(pop(), IdLayout.name(field));
      }
    } else if (field.getDeclaringClass() != Boolean.class) {
      code.read(field, at);
      if (field.getType() == long.class) {
        longs.add(IdLayout.name(field));
      }
    }
  }

  private void call(int opcode, Class<?> type, String name, String descriptor) {
    // The longs that go in and come out, unless the method's own code is scanned.
    String through = type == Math.class || name.matches("compare|max|min") ? fresh() : ID;
    boolean virtual = opcode == INVOKEVIRTUAL || opcode == INVOKEINTERFACE;
    String calls = "calls " + type.getSimpleName() + "." + name;
    if (type == Node.class || type == Outbox.class) {
      code.contractCalls.putIfAbsent(type.getSimpleName() + "." + name, at);
      through = type == Node.class && name.matches("id|neighbour") ? ID : fresh();
      if (!through.equals(ID)) {
        inspect(through, calls + " with an id as a number");
      }
      if (name.equals("members")) {
        flow.use(ID, Level.ORDER, at + " " + calls + ", which sorts the ids");
      }
      Type result = Type.getReturnType(descriptor);
      if (result.getSort() == Type.OBJECT) {
        code.make(type(result.getInternalName()), at);
      }
    } else if (type.getPackageName().equals(NodeView.class.getPackageName())) {
      throw doubt(calls + ", which is not part of the contract");
    } else if (name.equals("equals") && descriptor.equals(EQUALS) && opcode != INVOKESTATIC) {
      testsEquality(type);
      boolean unused = code.call(type, name, descriptor);
    } else if (!(name + descriptor).matches("hashCode\\(\\)I|toString\\(\\).*")
        && code.call(type, name, descriptor)) {
      if (virtual) {
        code.callVirtual(type, name, descriptor);
      }
      through = null;
    } else if (!(type.isArray() && name.equals("clone"))) {
      Level level = jdkLevel(type, name, descriptor, opcode);
      if (level == Level.INSPECTED) {
        throw doubt(calls.replace(".<init>", "'s constructor") + ", which may look inside an id");
      } else if (level == Level.EQUALITY) {
        testsEquality(Object.class);
      } else if (virtual && (!isExternal(type) || type == Enum.class)) {
        code.callVirtual(type, name, descriptor);
      }
      through = descriptor.startsWith("(JJ)") && opcode == INVOKESTATIC ? through : ID;
      flow.use(through, level, at + " " + calls);
    }
    Type[] parameters = Type.getArgumentTypes(descriptor);
    for (int index = parameters.length - 1; index >= -1; index--) {
      String place = through == null ? parameter(scoped(type, name), descriptor, index) : through;
      if (index >= 0 && isLong(parameters[index])) {
        flow.join(pop(), place);
      } else if (index < 0 && isLong(Type.getReturnType(descriptor))) {
        longs.add(place);
      }
    }
  }

  private static Level jdkLevel(Class<?> type, String name, String descriptor, int opcode) {
    boolean inherited = opcode != INVOKESTATIC && !name.equals("<init>");
    return (inherited ? supertypes(type) : Set.<Class<?>>of(type))
        .stream()
            .map(each -> JdkCalls.level(each, name, descriptor))
            .min(Comparator.naturalOrder())
            .orElseThrow();
  }

  private void testsEquality(Class<?> type) {
    if (type != String.class) {
      flow.use(ID, Level.EQUALITY, at + " calls equals");
    }
    if (!List.of(String.class, Long.class, Integer.class, OptionalLong.class).contains(type)) {
      code.callVirtual(Object.class, "equals", EQUALS);
    }
  }

  private void dynamic(InvokeDynamicInsnNode call) {
    switch (call.bsm.getName()) {
      case "metafactory" -> lambda(call);
      case "makeConcatWithConstants" -> {
        for (Type part : Type.getArgumentTypes(call.desc)) {
          if (isLong(part)) {
            inspect(pop(), "turns an id into text");
          } else if (part.getSort() >= Type.ARRAY && !part.equals(Type.getType(String.class))) {
            throw doubt("turns an object into text, which may show an id");
          }
        }
      }
      default -> {
        if (!call.bsm.getOwner().equals("java/lang/runtime/ObjectMethods")
            || !call.name.equals("equals")) {
          throw doubt("uses a generated " + call.name + ", which may look inside an id");
        }
        IdLayout.fields(owner).forEach(field -> code.read(field, at));
      }
    }
    if (!call.bsm.getOwner().startsWith("java/lang/")) {
      throw doubt("links a call at run time");
    }
  }

  /** Scans a call of the lambda's body or the referenced method, with an id for every long. */
  private void lambda(InvokeDynamicInsnNode call) {
    Handle target = (Handle) call.bsmArgs[1];
    Type shape = (Type) call.bsmArgs[2];
    Class<?> type = type(target.getOwner());
    boolean constructs = target.getTag() == H_NEWINVOKESPECIAL;
    List<Type> given = new ArrayList<>(List.of(Type.getArgumentTypes(call.desc)));
    given.stream().filter(MethodScan::isLong).forEach(captured -> flow.join(pop(), ID));
    given.addAll(List.of(shape.getArgumentTypes()));
    Type[] taken = Type.getArgumentTypes(target.getDesc());
    for (int index = 0; index < taken.length; index++) {
      requireSameNumber(given.get(given.size() - taken.length + index), taken[index]);
      if (isLong(taken[index])) {
        longs.add(ID);
      }
    }
    Type result = Type.getReturnType(target.getDesc());
    requireSameNumber(result, shape.getReturnType());
    code.takesIds(call.name, ((Type) call.bsmArgs[0]).getDescriptor());
    code.make(type(Type.getReturnType(call.desc).getInternalName()), at);
    if (constructs) {
      code.make(type, at);
    }
    int opcode = target.getTag() == H_INVOKESTATIC ? INVOKESTATIC : INVOKEVIRTUAL;
    call(constructs ? INVOKESPECIAL : opcode, type, target.getName(), target.getDesc());
    if (isLong(result)) {
      flow.join(pop(), ID);
    }
  }

  /** A method reference widens and unboxes with no instruction to show for it. */
  private void requireSameNumber(Type from, Type to) {
    if (to.getSort() > Type.BOOLEAN && to.getSort() < Type.ARRAY && !from.equals(to)) {
      MethodType unboxed = MethodType.fromMethodDescriptorString("()" + to.getDescriptor(), null);
      if (!from.equals(Type.getType(unboxed.wrap().returnType()))) {
        throw doubt("converts a number in a method reference");
      }
    }
  }

  private void jump(AbstractInsnNode target) {
    for (int index = 0; index < longs.size(); index++) {
      flow.join(longs.get(index), operandAt(target, index));
    }
  }

  /** The place of a long that is on the stack where paths meet. */
  private String operandAt(AbstractInsnNode target, int index) {
    AbstractInsnNode next = target;
    while (next.getOpcode() < 0) {
      next = next.getNext();
    }
    return key + " at " + method.instructions.indexOf(next) + " operand " + index;
  }

  private static String scoped(Class<?> type, String name) {
    return name.equals("<init>") ? type.getName() : name;
  }

  private String local(int slot) {
    return key + " local " + slot;
  }

  private String fresh() {
    return key + " value " + operands++;
  }

  private String push() {
    longs.add(fresh());
    return top();
  }

  private String top() {
    return longs.get(longs.size() - 1);
  }

  private String pop() {
    return longs.remove(longs.size() - 1);
  }

  private static boolean isLong(Type type) {
    return type.getSort() == Type.LONG;
  }

  /** Whether a long begins so many words from the top of the stack. */
  private boolean isLong(int depth) {
    return LONG.equals(types.stack.get(types.stack.size() - depth));
  }

  private boolean isEnum(int depth) {
    return types.stack.get(types.stack.size() - depth) instanceof String name
        && Enum.class.isAssignableFrom(type(name));
  }

  private Class<?> type(String internalName) {
    try {
      return Class.forName(internalName.replace('/', '.'), false, owner.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw doubt("uses " + internalName + ", which is missing");
    }
  }

  private Field field(String type, String name) {
    List<Field> found =
        supertypes(type(type)).stream()
            .flatMap(each -> Arrays.stream(each.getDeclaredFields()))
            .filter(field -> field.getName().equals(name))
            .toList();
    if (found.size() != 1) {
      throw doubt("uses the field " + name + ", which is missing or hides another");
    }
    return found.get(0);
  }

  private void inspect(String place, String deed) {
    flow.use(place, Level.INSPECTED, at + " " + deed);
  }

  private DoubtException doubt(String deed) {
    return new DoubtException(at + " " + deed);
  }
}
