package hustings.properties;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.algorithms.Algorithms;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.PerProperty;
import net.jqwik.api.lifecycle.PropertyExecutionResult;

/** What a user sees when jqwik itself finds and shrinks a failure. */
class FailingPropertyTest {
  @Property(seed = "1", shrinking = ShrinkingMode.FULL)
  @PerProperty(ExpectsTheStory.class)
  void jqwikShrinksTheShortcutAndTellsItsStory(@ForAll("shortcut") Trial trial) {
    ElectionProperties.assertHold(trial);
  }

  @Provide
  Arbitrary<Trial> shortcut() {
    return Trials.of(Algorithms.named("van-leeuwen-tan-shortcut"));
  }

  private static final class ExpectsTheStory implements PerProperty.Lifecycle {
    @Override
    public void onSuccess() {
      throw new AssertionError("the flaw was not found");
    }

    @Override
    public PropertyExecutionResult onFailure(PropertyExecutionResult result) {
      assertThat(result.throwable().orElseThrow())
          .hasMessageContainingAll("violated: agreement", " on ring:8;", "receives", "two leaders");
      return result.mapToSuccessful();
    }
  }
}
