package hustings.verify.oracle;

import hustings.model.Algorithm;
import hustings.model.HaltException;
import hustings.model.network.Input;
import hustings.verify.program.Program;
import hustings.verify.protocol.Init;
import hustings.verify.protocol.Reply;

/** What is held against the reference. It plays one node at a time, as a {@link Program} does. */
public interface Implementation extends AutoCloseable {
  String name();

  Reply init(Init fresh);

  Reply ask(Input input);

  /** What to throw for a fault that only the caller can see. */
  HaltException broken(String problem, String... details);

  /** Makes sure that no reply is left over. */
  default void finish() {}

  @Override
  default void close() {}

  /** An algorithm in this JVM. Its messages may be classes of its own with the same JSON. */
  static Implementation of(Algorithm<?, ?> algorithm) {
    return new JavaImplementation(algorithm);
  }

  /** An outside program. */
  static Implementation of(Program program) {
    return new Implementation() {
      @Override
      public String name() {
        return program.name();
      }

      @Override
      public Reply init(Init fresh) {
        return program.init(fresh);
      }

      @Override
      public Reply ask(Input input) {
        return program.ask(input);
      }

      @Override
      public HaltException broken(String problem, String... details) {
        return program.broken(problem, details);
      }

      @Override
      public void finish() {
        program.finish();
      }

      @Override
      public void close() {
        program.close();
      }
    };
  }
}
