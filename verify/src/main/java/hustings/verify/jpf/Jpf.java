package hustings.verify.jpf;

import static java.nio.charset.StandardCharsets.UTF_8;

import hustings.verify.Limits;
import hustings.verify.Progress;
import hustings.verify.Reason;
import hustings.verify.Resources;
import hustings.verify.jpf.driver.Launcher;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.objectweb.asm.Type;

/**
 * Runs tasks under JPF, each in a child JVM.
 *
 * @param assertions whether {@code assert} statements run, as they do or do not outside JPF
 */
record Jpf(Install install, Jdk jdk, Limits limits, boolean assertions) {
  private static final String UNIT = "JPF transitions";

  /** A run of fewer transitions is over before the JVM's optimizing compiler pays for itself. */
  private static final long SHORT_RUN = 10_000;

  private static final List<String> JVM_OPTIONS =
      List.of(
          "-XX:+UseSerialGC",
          "-XX:-UsePerfData",
          // JPF keeps strings in the default charset.
          "-Dfile.encoding=UTF-8",
          "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED",
          "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
          "--add-opens=java.base/java.lang=ALL-UNNAMED",
          "--add-opens=java.base/java.util=ALL-UNNAMED");

  private static final List<String> SETTINGS =
      List.of(
          "+site=site.properties",
          "+classpath=model,jdk.jar",
          // Through a link, since JPF would split its folder's own path at a comma.
          "+jpf-core=core",
          "+jpf-core.classpath=core/build/jpf-classes.jar,core/build/classes",
          "+jpf-core.native_classpath=core/build/jpf.jar,core/build/jpf-annotations.jar",
          "+search.class=gov.nasa.jpf.search.DFSearch",
          "+vm.serializer.class=" + Extensions.SERIALIZER,
          "+vm.heap.class=" + Extensions.HEAP,
          // Either of these could make JPF match states in the middle of a handler.
          "+cg.break_single_choice=false",
          "+vm.max_transition_length=" + Integer.MAX_VALUE,
          "+report.console.property_violation=error",
          "+report.console.constraint=constraint");

  /** Runs a task to its end, or until it has made more transitions than it should have. */
  JpfOutput run(Runnable task, long expected) throws JpfException {
    return run(task, expected, expected, List.of());
  }

  /** Runs a task that may never end, until it has made so many transitions. */
  JpfOutput attempt(Runnable task, long transitions, int depth) throws JpfException {
    return run(task, Progress.UNKNOWN, transitions, List.of("+search.depth_limit=" + depth));
  }

  private JpfOutput run(Runnable task, long expected, long most, List<String> settings)
      throws JpfException {
    try (Workspace workspace = new Workspace()) {
      prepare(workspace, task);
      Process process = workspace.start(command(expected, settings));
      limits.progress().report(UNIT, 0, expected);
      FutureTask<JpfOutput> reading = new FutureTask<>(() -> read(process, expected, most));
      Thread reader = new Thread(reading, "jpf-output");
      reader.setDaemon(true);
      reader.start();
      requireTime();
      Duration left = Duration.between(Instant.now(), limits.deadline());
      return reading.get(TimeUnit.NANOSECONDS.convert(left), TimeUnit.NANOSECONDS);
    } catch (TimeoutException e) {
      throw new JpfException(Reason.OUT_OF_TIME);
    } catch (IOException | ExecutionException e) {
      throw new JpfException("cannot run JPF: " + e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new JpfException("JPF was interrupted", e);
    }
  }

  private void prepare(Workspace workspace, Runnable task) throws IOException, JpfException {
    workspace.link("core", install.home());
    workspace.write("jdk.jar", jdk.rewritten());
    for (Map.Entry<String, byte[]> type : Classes.of(task).entrySet()) {
      workspace.write("model/" + type.getKey() + ".class", type.getValue());
    }
    for (Map.Entry<String, byte[]> type : Extensions.classes().entrySet()) {
      workspace.write("host/" + type.getKey() + ".class", type.getValue());
    }
    String launcher = Type.getInternalName(Launcher.class);
    workspace.write("host/" + launcher + ".class", Resources.classFile(Launcher.class, launcher));
    // Without these JPF would take settings from the user's extensions and from folders above.
    workspace.write("site.properties", new byte[0]);
    workspace.write("jpf.properties", new byte[0]);
  }

  private List<String> command(long expected, List<String> settings) {
    List<String> command = new ArrayList<>();
    command.add(jdk.java().toString());
    command.addAll(JVM_OPTIONS);
    if (expected < SHORT_RUN) {
      command.add("-XX:TieredStopAtLevel=1");
    }
    command.addAll(List.of("-cp", "host" + File.pathSeparator + "core/build/jpf.jar"));
    command.add(Launcher.class.getName());
    command.addAll(SETTINGS);
    command.add(assertions ? "+vm.enable_assertions=*" : "+vm.disable_assertions=*");
    command.addAll(settings);
    command.add(EntryPoint.NAME);
    return command;
  }

  private JpfOutput read(Process process, long expected, long most) throws IOException {
    JpfOutput printed = new JpfOutput();
    BufferedReader output = process.inputReader(UTF_8);
    String line = output.readLine();
    for (; line != null && printed.graph().transitions() <= most; line = output.readLine()) {
      printed.read(line);
      limits.progress().report(UNIT, printed.graph().transitions(), expected);
    }
    return printed;
  }

  void requireTime() throws JpfException {
    if (limits.isOutOfTime()) {
      throw new JpfException(Reason.OUT_OF_TIME);
    }
  }
}
