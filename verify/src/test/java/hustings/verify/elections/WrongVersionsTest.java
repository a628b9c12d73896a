package hustings.verify.elections;

import static hustings.model.network.Conditions.DEFAULT;
import static hustings.verify.elections.Checks.assertBreaks;
import static hustings.verify.elections.Checks.assertPlainCheckBreaks;
import static hustings.verify.elections.Checks.faults;
import static hustings.verify.elections.Checks.sweep;

import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.algorithms.Bully;
import hustings.model.algorithms.Echo;
import hustings.model.algorithms.HirschbergSinclair;
import hustings.model.algorithms.LeLannList;
import hustings.model.algorithms.Manet;
import hustings.model.algorithms.Peterson;
import hustings.model.algorithms.Tree;
import hustings.model.network.Property;
import hustings.verify.wrong.Altered;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

/** Each algorithm with one mistake, at a scope where the right version holds. */
class WrongVersionsTest {
  @Test
  void petersonWhoseWokenNodesOnlyRelay() {
    var wrong =
        new Altered<>(new Peterson()) {
          @Override
          public Peterson.State initial(Node self) {
            return new Peterson.Relay();
          }
        };
    assertBreaks(Property.VALIDITY, sweep(wrong, "ring:2", DEFAULT));
    assertPlainCheckBreaks(wrong);
  }

  @Test
  void hirschbergSinclairWhoseWokenNodesNeverStand() {
    var wrong =
        new Altered<>(new HirschbergSinclair()) {
          @Override
          public HirschbergSinclair.State initial(Node self) {
            return new HirschbergSinclair.State(true, 0, false, super.initial(self).leader());
          }
        };
    assertBreaks(Property.COMPLETION, sweep(wrong, "ring:2", DEFAULT));
    assertPlainCheckBreaks(wrong);
  }

  @Test
  void leLannListWhoseStarterLeavesItselfOut() {
    var wrong =
        new Altered<>(new LeLannList()) {
          @Override
          public LeLannList.State receive(
              Node self,
              LeLannList.State state,
              int port,
              LeLannList.Message message,
              Outbox<LeLannList.Message> out) {
            if (message instanceof LeLannList.Election list && list.ids().get(0) == self.id()) {
              long best = list.ids().stream().skip(1).max(Long::compare).orElseThrow();
              return super.receive(self, state, port, new LeLannList.Elected(best), out);
            }
            return super.receive(self, state, port, message, out);
          }
        };
    assertBreaks(Property.VALIDITY, sweep(wrong, "ring:2", DEFAULT));
    assertPlainCheckBreaks(wrong);
  }

  @Test
  void treeThatWaitsForOnlyOneChild() {
    var wrong =
        new Altered<>(new Tree()) {
          @Override
          public Tree.State initial(Node self) {
            Tree.State right = super.initial(self);
            return new Tree.State(false, Math.min(1, right.waiting()), self.id(), right.leader());
          }
        };
    assertBreaks(Property.VALIDITY, sweep(wrong, "all-graphs:3", DEFAULT));
    assertPlainCheckBreaks(wrong);
  }

  @Test
  void echoThatCountsASmallerWaveAsAReply() {
    var wrong =
        new Altered<>(new Echo()) {
          @Override
          public Echo.State receive(
              Node self,
              Echo.State state,
              int port,
              Echo.Message message,
              Outbox<Echo.Message> out) {
            return state instanceof Echo.Following current && message.id() < current.wave()
                ? super.receive(self, state, port, new Echo.Reply(current.wave()), out)
                : super.receive(self, state, port, message, out);
          }
        };
    assertBreaks(Property.VALIDITY, sweep(wrong, "all-graphs:3", DEFAULT));
    assertPlainCheckBreaks(wrong);
  }

  @Test
  void manetWithoutEpochs() {
    var wrong =
        new Altered<>(new Manet()) {
          @Override
          public Manet.State linkDown(
              Node self, Manet.State state, int port, Outbox<Manet.Best> out) {
            return start(self, initial(self), out);
          }
        };
    assertBreaks(Property.AGREEMENT, sweep(wrong, "all-graphs:3", faults(0, 0, 1)));
    assertPlainCheckBreaks(wrong);
  }

  @Test
  void manetThatIgnoresANewLink() {
    var wrong =
        new Altered<>(new Manet()) {
          @Override
          public Manet.State linkUp(
              Node self, Manet.State state, int port, Outbox<Manet.Best> out) {
            return state;
          }
        };
    assertBreaks(Property.VALIDITY, sweep(wrong, "all-graphs:2", faults(0, 0, 1)));
    assertPlainCheckBreaks(wrong);
  }

  @Test
  void bullyThatBelievesEveryCoordinator() {
    var wrong =
        new Altered<>(new Bully()) {
          @Override
          public Bully.State receive(
              Node self,
              Bully.State state,
              int port,
              Bully.Message message,
              Outbox<Bully.Message> out) {
            Bully.State open = new Bully.State(state.phase(), OptionalLong.empty());
            return super.receive(
                self, message instanceof Bully.Coordinator ? open : state, port, message, out);
          }
        };
    Checks.assertHolds(sweep(wrong, "complete:3", faults(1, 0, 0)));
    assertBreaks(Property.AGREEMENT, sweep(wrong, "complete:3", faults(1, 1, 0)));
    assertPlainCheckBreaks(wrong);
  }

  @Test
  void bullyThatWaitsForEverOnceAnswered() {
    var wrong =
        new Altered<>(new Bully()) {
          @Override
          public Bully.State timeout(
              Node self, Bully.State state, String name, Outbox<Bully.Message> out) {
            return name.equals("victory") ? state : super.timeout(self, state, name, out);
          }
        };
    assertBreaks(Property.COMPLETION, sweep(wrong, "complete:2", faults(1, 0, 0)));
    assertPlainCheckBreaks(wrong);
  }
}
