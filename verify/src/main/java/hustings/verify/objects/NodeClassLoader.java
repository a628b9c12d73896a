package hustings.verify.objects;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Enumeration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Loads a node's classes and its libraries' anew, with {@link Redirects}. */
final class NodeClassLoader extends ClassLoader {
  private static final String NAME = "node";

  /** Logging keeps the real clock and threads, since it does not decide what a node does. */
  private static final Pattern LOGGING =
      Pattern.compile(
          "org\\.slf4j\\.|ch\\.qos\\.logback\\.|org\\.apache\\.(log4j|logging|commons\\.logging)\\.|java\\.util\\.logging\\.|java\\.lang\\.System\\$Logger|sun\\.util\\.logging\\.");

  private final ClassLoader code;
  private final Set<String> own = ConcurrentHashMap.newKeySet();

  NodeClassLoader(ClassLoader code, Set<String> own) {
    super(NAME, getPlatformClassLoader());
    this.code = code;
    this.own.addAll(own);
  }

  /** Whether a class is the user's: in their file or in a folder, and not in a library's jar. */
  boolean isOwn(Class<?> type) {
    return own.contains(type.getNestHost().getName()) || own.contains(type.getName());
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    String path = name.replace('.', '/') + ".class";
    if (isHustings(path)) {
      return MutableNode.class.getClassLoader().loadClass(name);
    } else if (isLogging(name) || name.startsWith("org.jspecify.")) {
      return code.loadClass(name);
    }
    try (InputStream in = code.getResourceAsStream(path)) {
      if (in == null) {
        throw new ClassNotFoundException(name);
      }
      URL place = code.getResource(path);
      if (place != null && place.getProtocol().equals("file")) {
        own.add(name);
      }
      byte[] bytes = Redirects.rewrite(in.readAllBytes(), own.contains(name));
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  /** Whether a class is part of the contract, which both sides must have from one loader. */
  private static boolean isHustings(String path) {
    return path.matches("hustings/(model/.*|verify/objects/(MutableNode|Supplied[\\w$]+)\\.class)");
  }

  @Override
  protected @Nullable URL findResource(String name) {
    return code.getResource(name);
  }

  @Override
  protected Enumeration<URL> findResources(String name) throws IOException {
    return code.getResources(name);
  }

  static boolean isLogging(String className) {
    return LOGGING.matcher(className).lookingAt();
  }

  static boolean isInLogging() {
    return StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(frame -> isLogging(frame.getClassName())));
  }

  static boolean isUsers(StackTraceElement frame) {
    return NAME.equals(frame.getClassLoaderName());
  }

  /** The file and line of the node's code that is running. */
  static String caller() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                frames
                    .filter(
                        frame ->
                            frame.getDeclaringClass().getClassLoader() instanceof NodeClassLoader)
                    .findFirst())
        .map(frame -> place(frame.toStackTraceElement()))
        .orElse("the node");
  }

  static String place(StackTraceElement frame) {
    return frame.getFileName() == null
        ? frame.getClassName()
        : frame.getFileName() + ":" + frame.getLineNumber();
  }
}
