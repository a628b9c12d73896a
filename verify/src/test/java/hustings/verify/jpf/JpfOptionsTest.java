package hustings.verify.jpf;

import static hustings.verify.jpf.Cases.jpf;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.algorithms.ChangRoberts;
import hustings.model.network.Conditions;
import hustings.model.network.Property;
import hustings.verify.jpf.driver.GlobalSearch;
import hustings.verify.wrong.Altered;
import org.junit.jupiter.api.Test;

/** How the child JVM is set up. */
class JpfOptionsTest {
  /** Chang-Roberts, with an assertion that fails on starting. */
  static final class Asserts extends Altered<ChangRoberts.State, ChangRoberts.Message> {
    Asserts() {
      super(new ChangRoberts());
    }

    @Override
    public ChangRoberts.State start(
        Node self, ChangRoberts.State state, Outbox<ChangRoberts.Message> out) {
      assert self.id() > 1;
      return super.start(self, state, out);
    }
  }

  @Test
  void assertionsRunOnlyIfAskedFor() throws JpfException {
    GlobalSearch search = new GlobalSearch(Cases.ring(new Asserts(), Conditions.DEFAULT, 1));
    assertThat(jpf(true).run(search, 100).sawBroken(Property.EXCEPTION)).isTrue();
    assertThat(jpf(false).run(search, 100).violation()).isNull();
  }

  @Test
  void aRunIsStoppedOnceItHasGoneTooFar() throws JpfException {
    GlobalSearch search =
        new GlobalSearch(Cases.ring("chang-roberts", Conditions.DEFAULT, 3, 2, 1));
    assertThat(jpf(false).run(search, 10).graph().transitions()).isEqualTo(11);
  }
}
