package hustings.cli;

import hustings.verify.sweep.IdOrders;
import picocli.CommandLine.Parameters;

/** Names what {@code check}, {@code run} and {@code campaign} work on. */
public final class SubjectOptions {
  @Parameters(index = "0", paramLabel = "ALG", description = "A name from 'list', or a .java file.")
  private String algorithm;

  public Subject open() {
    return new Subject(AlgorithmArgument.resolve(algorithm), IdOrders.random(1));
  }
}
