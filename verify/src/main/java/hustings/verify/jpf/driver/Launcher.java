package hustings.verify.jpf.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;

/** The child's main class. It starts JPF with buffered output, and never outlives the parent. */
public final class Launcher extends Thread {
  private Launcher() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    Launcher watch = new Launcher();
    watch.setDaemon(true);
    watch.start();
    PrintStream out =
        new PrintStream(
            new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), false, UTF_8);
    System.setOut(out);
    System.setErr(out);
    // JPF exits by itself on some failures.
    Runtime.getRuntime().addShutdownHook(new Thread(out::flush));
    Class.forName("gov.nasa.jpf.JPF").getMethod("main", String[].class).invoke(null, (Object) args);
  }

  /** The parent never writes, so this read returns only when the parent has gone. */
  @Override
  public void run() {
    try {
      System.in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      Runtime.getRuntime().halt(1);
    }
  }
}
