package hustings.verify.generated;

import hustings.model.network.Input;
import hustings.model.network.Send;
import hustings.verify.generated.Mutant.Note;
import hustings.verify.generated.Mutant.State;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SplittableRandom;

/** The ways in which a handler call strays from its plan. Not all of them do harm. */
enum Slip {
  IGNORE_INPUT(4),
  DROP_A_SEND(4),
  DROP_ALL_SENDS(2),
  SEND_MORE(3),
  SEND_ELSEWHERE(2),
  BOUNCE(2),
  KEEP_STATE(1),
  CHANGE_PHASE(3),
  DECIDE(3),
  DECIDE_SILENTLY(2),
  CROWN_ITSELF(1),
  STAY_CANDIDATE(3),
  END_CANDIDACY(1),
  FORGET_LEADER(1),
  THROW(1);

  private final int weight;

  Slip(int weight) {
    this.weight = weight;
  }

  static Slip pick(SplittableRandom random) {
    int total = 0;
    Slip picked = IGNORE_INPUT;
    for (Slip slip : values()) {
      total += slip.weight;
      picked = random.nextInt(total) < slip.weight ? slip : picked;
    }
    return picked;
  }

  void spoil(Move move, SplittableRandom random) {
    switch (this) {
      case IGNORE_INPUT -> {
        move.undo();
        move.sends.clear();
      }
      case DROP_A_SEND -> dropOne(move, random);
      case DROP_ALL_SENDS -> move.sends.clear();
      case SEND_MORE -> sendOne(move, anyNote(move, random), random);
      case SEND_ELSEWHERE ->
          dropOne(move, random).ifPresent(send -> sendOne(move, send.message(), random));
      case BOUNCE -> {
        if (move.input instanceof Input.Receive) {
          sendOne(move, move.note(), random);
        }
      }
      case KEEP_STATE -> move.undo();
      case CHANGE_PHASE -> move.phase = random.nextInt(State.DONE + 1);
      case DECIDE -> move.decide(move.favourite);
      case DECIDE_SILENTLY -> {
        move.decide(move.favourite);
        move.sends.clear();
      }
      case CROWN_ITSELF -> move.decide(move.self.id());
      case STAY_CANDIDATE -> move.candidate = true;
      case END_CANDIDACY -> move.candidate = false;
      case FORGET_LEADER -> move.leader = OptionalLong.empty();
      case THROW -> throw new IllegalStateException("generated to throw");
    }
  }

  private static Optional<Send> dropOne(Move move, SplittableRandom random) {
    return move.sends.isEmpty()
        ? Optional.empty()
        : Optional.of(move.sends.remove(random.nextInt(move.sends.size())));
  }

  private static Note anyNote(Move move, SplittableRandom random) {
    Note.Kind kind = List.of(Note.Kind.values()).get(random.nextInt(Note.Kind.values().length));
    return new Note(kind, kind == Note.Kind.WAKE ? 0 : move.favourite);
  }

  private static void sendOne(Move move, Object message, SplittableRandom random) {
    int[] ports = move.outPorts();
    if (ports.length > 0) {
      move.sends.add(new Send(ports[random.nextInt(ports.length)], message));
    }
  }
}
