package hustings.cli;

import hustings.model.Algorithm;
import hustings.model.Networks;
import hustings.verify.Engine;
import hustings.verify.Result;
import hustings.verify.program.Program;
import hustings.verify.program.ProgramAlgorithm;
import hustings.verify.program.ProgramChecks;
import org.jspecify.annotations.Nullable;

/** The election under test, for as long as a command needs it. */
public final class Subject implements AutoCloseable {
  private final Algorithm<?, ?> algorithm;

  private final @Nullable Program program;
  private final @Nullable ProgramChecks checks;

  /** An election written in Java. */
  public Subject(Algorithm<?, ?> algorithm) {
    this.algorithm = algorithm;

    program = null;
    checks = null;
  }

  /**
   * An outside program, which closing the subject ends.
   *
   * @param stored results go to a file as they come
   */
  public Subject(Program program, ProgramAlgorithm algorithm, boolean stored) {
    this.algorithm = algorithm;
    this.program = program;

    checks = new ProgramChecks(algorithm, stored);
  }

  public Algorithm<?, ?> algorithm() {
    return algorithm;
  }

  /** The networks to choose from where none are given. */
  public Networks networks() {
    return algorithm instanceof ProgramAlgorithm adapted
        ? adapted.usualNetworks()
        : algorithm.spec().networks();
  }

  public boolean isProgram() {
    return program != null;
  }

  /** The engine, with whatever this subject needs around it. */
  public Engine adapt(Engine engine) {
    return checks == null ? engine : checks.around(engine);
  }

  /** One result of many, made safe to store. An adapted engine does this itself. */
  public Result spotCheck(Result result) {
    return checks == null ? result : checks.spotCheck(result);
  }

  /**
   * The result, with whatever was taken on trust about this subject. Call it once, before
   * reporting: it is also where a program may turn out to be broken.
   */
  public Result qualify(Result result) {
    return checks == null ? result : checks.conclude(result);
  }

  @Override
  public void close() {
    if (program != null) {
      program.close();
    }
  }
}
