package hustings.bench;

import java.util.List;

/** One algorithm and scope, as each checker is told of it. Its text is its name in the table. */
sealed interface Problem permits RingProblem, RaftProblem {
  /** Whether the checkers may leave out states, so that their counts need not agree. */
  boolean reduced();

  /** The arguments of {@code hustings check}. */
  List<String> arguments();

  /** The name of its model for SPIN. */
  String promela();

  /** That model's macros, as options. */
  List<String> macros();

  /** Whether SPIN's partial-order reduction is on. */
  boolean partialOrder();
}
