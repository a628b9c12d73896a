package hustings.verify.prove;

import static hustings.model.Node.PREDECESSOR;
import static hustings.model.Node.SUCCESSOR;
import static hustings.verify.ids.IdClass.DOWNSTREAM;
import static hustings.verify.ids.IdClass.HIGH_DOWNSTREAM;
import static hustings.verify.ids.IdClass.HIGH_OWN;
import static hustings.verify.ids.IdClass.HIGH_UPSTREAM;
import static hustings.verify.ids.IdClass.UPSTREAM;
import static hustings.verify.ids.IdClass.WINNER;

import hustings.model.network.Actor;
import hustings.model.network.Input;
import hustings.model.network.Send;
import hustings.verify.ids.AbstractValue;
import hustings.verify.ids.IdClass;
import java.util.ArrayList;
import java.util.List;

/**
 * The winner, or any other node, of a ring that is cut at the winner. Its inputs and sends have
 * their ids as the link sees them: upstream if their node lies before the link, else downstream.
 *
 * @param arriving by port, the histories that may come in
 */
record RingNode(LocalSteps steps, IdClass own, Actor.Starting starting, List<Histories> arriving)
    implements LocalMachine<RingNode.Local> {
  /**
   * A local state.
   *
   * @param known the node has sent its id, which nobody can forge
   * @param had the history that has come in, by port
   * @param sent the history that has gone out, by port
   */
  record Local(Actor actor, boolean known, List<List<Object>> had, List<List<Object>> sent) {}

  @Override
  public Local initial() {
    Actor actor = steps.initial();
    List<List<Object>> none = List.of(List.of(), List.of());
    return new Local(actor.with(actor.state(), starting), false, none, none);
  }

  @Override
  public List<Input> inputs(Local state) {
    List<Input> inputs = new ArrayList<>();
    if (state.actor.canStart()) {
      inputs.add(Input.START);
    }
    for (int port = 0; port < 2 && state.actor.starting() != Actor.Starting.MUST; port++) {
      for (Object message : arriving.get(port).next(state.had.get(port))) {
        List<IdClass> ids = ((AbstractValue) message).ids();
        // No node lies beyond the last link, or before the first.
        if (own != WINNER
            || !(ids.contains(beyond(port, false)) || ids.contains(beyond(port, true)))) {
          inputs.add(new Input.Receive(port, message));
        }
      }
    }
    return inputs;
  }

  /** The class, on a port's link, of the nodes that lie on this node's side of it. */
  private static IdClass beyond(int port, boolean high) {
    return port == PREDECESSOR
        ? (high ? HIGH_DOWNSTREAM : DOWNSTREAM)
        : (high ? HIGH_UPSTREAM : UPSTREAM);
  }

  @Override
  public List<Transition<Local>> transitions(Local state, Input input) {
    List<List<Object>> had = new ArrayList<>(state.had);
    List<Input> readings = new ArrayList<>();
    if (input instanceof Input.Receive receive) {
      int port = receive.port();
      had.set(port, arriving.get(port).after(had.get(port), receive.message()));
      AbstractValue message = (AbstractValue) receive.message();
      for (List<IdClass> ids : readings(message.ids(), port, state.known)) {
        readings.add(new Input.Receive(port, message.withIds(ids)));
      }
    } else {
      readings.add(input);
    }
    List<Transition<Local>> transitions = new ArrayList<>();
    for (Input reading : readings) {
      for (LocalSteps.Successor step : steps.on(reading).apply(state.actor)) {
        boolean known = state.known;
        List<List<Object>> sent = new ArrayList<>(state.sent);
        List<Send> sends = new ArrayList<>();
        for (Send send : step.sends()) {
          int port = send.port();
          known |= own != WINNER && ((AbstractValue) send.message()).ids().contains(own);
          Object message = leaving((AbstractValue) send.message(), port);
          sends.add(new Send(port, message));
          sent.set(port, arriving.get(1 - port).after(sent.get(port), message));
        }
        Transition<Local> transition =
            new Transition<>(input, sends, new Local(step.after(state.actor), known, had, sent));
        if (!transitions.contains(transition)) {
          transitions.add(transition);
        }
      }
    }
    return transitions;
  }

  /** What arriving ids may be to this node. To the winner, every other node is upstream. */
  private List<List<IdClass>> readings(List<IdClass> ids, int port, boolean known) {
    List<List<IdClass>> readings = new ArrayList<>();
    readings.add(new ArrayList<>());
    for (IdClass id : ids) {
      for (int index = readings.size() - 1; index >= 0; index--) {
        if (known && id == beyond(port, own == HIGH_OWN)) {
          List<IdClass> mine = new ArrayList<>(readings.get(index));
          mine.add(own);
          readings.add(mine);
        }
        readings.get(index).add(own == WINNER && port == SUCCESSOR ? acrossTheCut(id) : id);
      }
    }
    return readings;
  }

  private AbstractValue leaving(AbstractValue message, int port) {
    List<IdClass> ids = new ArrayList<>();
    for (IdClass id : message.ids()) {
      if (own == WINNER) {
        ids.add(port == SUCCESSOR ? acrossTheCut(id) : id);
      } else {
        ids.add(id == own ? beyond(port, own == HIGH_OWN) : id);
      }
    }
    return message.withIds(ids);
  }

  private static IdClass acrossTheCut(IdClass id) {
    boolean high = id == HIGH_UPSTREAM || id == HIGH_DOWNSTREAM;
    return id == WINNER
        ? id
        : beyond(id == beyond(SUCCESSOR, high) ? PREDECESSOR : SUCCESSOR, high);
  }
}
