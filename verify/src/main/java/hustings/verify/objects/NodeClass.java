package hustings.verify.objects;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.InvalidInputException;
import hustings.model.Spec;
import hustings.verify.program.InProcess;
import hustings.verify.program.Program;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A subclass of {@link MutableNode}, loaded for one command, and what its nodes have in common. */
public final class NodeClass {
  /**
   * Where a class of nodes comes from.
   *
   * @param name for reports
   * @param code has the bytes of that class and of all that it uses, as resources
   * @param own classes that are the user's, beside those that are in folders
   */
  public record Source(String name, String className, ClassLoader code, Set<String> own) {
    public static Source of(Class<? extends MutableNode<?>> type) {
      return new Source(
          type.getSimpleName(), type.getName(), type.getClassLoader(), Set.of(type.getName()));
    }
  }

  final ClassNames names = new ClassNames();
  final Payloads payloads = new Payloads(names);
  final KnownStates known = new KnownStates();
  final StaticFields statics;

  private final String name;
  private final Constructor<?> constructor;
  private final Spec spec;
  private volatile @Nullable String unreadable;

  /**
   * Loads the class, and asks it for its spec.
   *
   * @throws InvalidInputException if it gives none
   */
  public NodeClass(Source source) {
    name = source.name();
    NodeClassLoader loader = new NodeClassLoader(source.code(), source.own());
    statics = new StaticFields(names, loader::isOwn);
    try {
      Class<?> type = loader.loadClass(source.className());
      if (Modifier.isAbstract(type.getModifiers())) {
        throw new InvalidInputException(name + " is abstract");
      }
      constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      spec = new NodeHost(this).probe();
    } catch (NoSuchMethodException e) {
      throw new InvalidInputException(name + " needs a constructor with no parameters", e);
    } catch (ClassNotFoundException | LinkageError e) {
      throw new InvalidInputException(name + ": cannot load it: " + e, e);
    } catch (InProcess.Misbehaviour e) {
      throw new InvalidInputException(name + ": when a node was made, " + e.getMessage(), e);
    }
  }

  public Spec spec() {
    return spec;
  }

  public Program program() {
    return new Program(name, () -> new NodeHost(this));
  }

  /** What the user should know of how the nodes were read. */
  public List<String> notes() {
    String what = unreadable;
    return what == null
        ? List.of()
        : List.of(
            "histories are not merged while a node holds "
                + what
                + ", which cannot be read; stateOf can give a key for it");
  }

  @SuppressWarnings("unchecked") // It is given only messages that its own class has sent.
  MutableNode<Object> make() {
    try {
      return (MutableNode<Object>) constructor.newInstance();
    } catch (InvocationTargetException e) {
      throw NodeClass.<RuntimeException>unchecked(Objects.requireNonNull(e.getCause()));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot make " + name, e);
    }
  }

  /** Throws a node's exception as it is, even if it is checked. */
  @SuppressWarnings("unchecked")
  static <T extends Throwable> RuntimeException unchecked(Throwable thrown) throws T {
    throw (T) thrown;
  }

  /** A node's state, or null if some of it cannot be read. */
  @Nullable JsonNode state(MutableNode<?> node, Map<String, ?> tasks, boolean shutDown) {
    try {
      ObjectNode state = new GraphReader(names, node::stateOf, statics::nameOf).state(node, tasks);
      return shutDown ? state.put("<shut down>", true) : state;
    } catch (GraphReader.Unreadable e) {
      unreadable = e.getMessage();
      return null;
    }
  }
}
