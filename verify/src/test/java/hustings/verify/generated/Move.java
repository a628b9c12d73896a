package hustings.verify.generated;

import hustings.model.Node;
import hustings.model.Spec;
import hustings.model.network.Input;
import hustings.model.network.Send;
import hustings.verify.generated.Mutant.Note;
import hustings.verify.generated.Mutant.State;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** One handler call in the making. A {@link Plan} drafts it, and {@link Slip}s may spoil it. */
final class Move {
  static final int NO_PORT = -1;

  final Spec spec;
  final Node self;
  final Input input;
  final State before;

  /** The id that the node's component should elect. */
  final long favourite;

  final List<Send> sends = new ArrayList<>();
  int phase;
  int heard;
  OptionalLong best;
  OptionalLong leader;
  boolean candidate;

  Move(Spec spec, Node self, State before, Input input, long favourite) {
    this.spec = spec;
    this.self = self;
    this.before = before;
    this.input = input;
    this.favourite = favourite;
    undo();
  }

  /** Goes back to the state before the call. What was sent stays. */
  void undo() {
    phase = before.phase();
    heard = before.heard();
    best = before.best();
    leader = before.leader();
    candidate = before.candidate();
  }

  State after() {
    return new State(phase, heard, best, leader, candidate);
  }

  /** The port that a message came in on. */
  int from() {
    return input instanceof Input.Receive receive ? receive.port() : NO_PORT;
  }

  boolean received(Note.Kind kind) {
    return input instanceof Input.Receive && note().kind() == kind;
  }

  Note note() {
    return (Note) ((Input.Receive) input).message();
  }

  int[] outPorts() {
    return IntStream.range(0, self.ports()).filter(spec::maySend).toArray();
  }

  void spread(Note note, int except) {
    for (int port : outPorts()) {
      if (port != except) {
        sends.add(new Send(port, note));
      }
    }
  }

  void decide(long id) {
    phase = State.DONE;
    heard = 0;
    leader = OptionalLong.of(id);
    candidate = false;
  }
}
