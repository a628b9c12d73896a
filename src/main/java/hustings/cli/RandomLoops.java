package hustings.cli;

import hustings.model.Algorithm;
import hustings.model.network.Configuration;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.explore.Explorer;
import hustings.verify.program.ProgramAlgorithm;
import hustings.verify.program.ProgramChecks;
import hustings.verify.trace.Recording;
import hustings.verify.trace.Trace;
import java.util.Objects;

/** A replayed loop has one outcome of each coin, and another outcome might lead out of it. */
final class RandomLoops {
  private static final String IN_TERMS =
      "one execution cannot by itself show that no outcome of the coins settles within the terms";
  private static final String IN_A_LOOP =
      "the loop has random choices, so this execution cannot by itself show that no outcome leads out of it";
  private static final long MOST_STATES = 2_000_000;

  private RandomLoops() {}

  /**
   * The verdict on a trace that ends in such a loop, or at the bound on terms. Where the code is at
   * hand, a search decides.
   */
  static Result judge(Trace trace) {
    Result shown = Result.violated("replay", trace);
    String caveat = trace.loops() ? IN_A_LOOP : IN_TERMS;
    Configuration configuration = trace.configuration();
    Algorithm<?, ?> algorithm = configuration.algorithm();
    if (algorithm instanceof Recording) {
      return shown.withNote(caveat + "; for that it relies on the check that saved it");
    }
    Result search = search(configuration);
    if (Objects.equals(search.property(), shown.property())) {
      return shown.withNote(
          caveat + "; a search of every outcome confirms that the property is violated");
    } else if (search.verdict().exitCode() == 0) {
      return Result.of(Verdict.PASSED, "replay", shown.scope())
          .withNote(caveat + "; a search shows that with this code one does");
    }
    return Result.inconclusive(
        "replay",
        configuration,
        caveat
            + (search.property() == null
                ? "; and a search gave no answer: " + search.reason()
                : "; a search finds that "
                    + search.property()
                    + " is violated, which check will show"));
  }

  private static Result search(Configuration configuration) {
    Limits limits = Limits.none().withMaxStates(MOST_STATES);
    Algorithm<?, ?> algorithm = configuration.algorithm();
    if (algorithm instanceof ProgramAlgorithm program) {
      ProgramChecks checks = new ProgramChecks(program);
      return checks.conclude(checks.around(new Explorer()).check(configuration, limits));
    }
    return new Explorer().check(configuration, limits);
  }
}
