package hustings.verify.jpf.driver;

import hustings.model.network.Input;
import hustings.verify.prove.LocalMachine;
import hustings.verify.prove.LocalMachine.Transition;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Step 1 of a proof on abstract ids. JPF chooses the node, each input and each of its results, and
 * matches the local states.
 */
public final class MachineSearch implements Runnable {
  private List<LocalMachine<Object>> machines;
  private @Nullable LocalMachine<Object> machine;
  private @Nullable Object state;
  private List<Input> inputs = List.of();
  private List<Transition<Object>> results = List.of();

  public MachineSearch(List<LocalMachine<Object>> machines) {
    this.machines = machines;
  }

  /** Two machines may have equal states, so a fingerprint includes the machine's number. */
  public static long fingerprint(int number, Object state) {
    return Fingerprints.pair(number, Fingerprints.of(state));
  }

  public static long edge(int number, long from, Transition<Object> step) {
    return NodeSearch.edge(from, step.input(), step.sends(), fingerprint(number, step.to()));
  }

  /** JPF tells states apart by the numbers on the stack, so these must say where the search is. */
  @Override
  public void run() {
    int number = JpfChoices.getInt(0, machines.size() - 1);
    long from = enter(number);
    while (state != null) {
      // The choice after the last input is for reporting the state, which thus happens once.
      from = leave(number, from, JpfChoices.getInt(0, inputs.size()));
    }
  }

  private long enter(int number) {
    machine = machines.get(number);
    // What stays reachable makes every one of JPF's steps slower.
    machines = List.of();
    return reach(number, machine.initial());
  }

  private long leave(int number, long from, int input) {
    if (input == inputs.size()) {
      Report.line(Report.STATE, from);
      state = null;
      return from;
    }
    results =
        Objects.requireNonNull(machine)
            .transitions(Objects.requireNonNull(state), inputs.get(input));
    return take(number, from, JpfChoices.getInt(0, results.size() - 1));
  }

  private long take(int number, long from, int result) {
    Report.line(Report.TRANSITION, edge(number, from, results.get(result)));
    return reach(number, results.get(result).to());
  }

  private long reach(int number, Object next) {
    state = next;
    inputs = Objects.requireNonNull(machine).inputs(next);
    return fingerprint(number, next);
  }
}
