package hustings.verify.objects;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GraphReaderTest {
  private final ClassNames names = new ClassNames();

  static class Box {
    transient Object held;

    Box(Object held) {
      this.held = held;
    }
  }

  static class Hiding extends Box {
    @SuppressWarnings("HidingField")
    final Object held = 1L;

    Hiding(Object inherited) {
      super(inherited);
    }
  }

  /** Values that code can tell apart, made anew each time. */
  private static List<Object> values() {
    Box one = new Box(1L);
    Box cycle = new Box(null);
    cycle.held = cycle;
    return List.of(
        1L,
        1,
        "1",
        1.0,
        '1',
        "MONDAY",
        DayOfWeek.MONDAY,
        "<object 1>",
        cycle,
        new Box(new Box(null)),
        new Box(1L),
        new Hiding(1L),
        new Hiding(2L),
        List.of(one, one),
        List.of(new Box(1L), new Box(1L)),
        new ArrayList<>(List.of(1L)),
        new HashSet<>(List.of(1L)),
        new long[] {1},
        new Object[1],
        new Object[2],
        new LinkedHashSet<>(List.of(1L, 2L)),
        new LinkedHashSet<>(List.of(2L, 1L)),
        Map.of(1L, 2L),
        Map.of("1", 2L),
        Optional.of(1L),
        OptionalLong.of(1),
        new HashSet<>(Stream.of(1L, 2L, 3L, 4L).map(Box::new).toList()),
        Collections.nCopies(500, 1L),
        Collections.nCopies(501, 1L));
  }

  @Test
  void statesAreEqualExactlyWhenTheObjectsAreAlike() {
    assertThat(states()).doesNotHaveDuplicates().isEqualTo(states());
  }

  @Test
  void aMessageArrivesAsItWasSent() {
    Payloads payloads = new Payloads(names);
    for (Object value : values()) {
      JsonNode sent = payloads.write(value);
      assertThat(payloads.write(payloads.read(sent))).isEqualTo(sent);
    }
    List<?> shared = (List<?>) payloads.read(payloads.write(Collections.nCopies(2, new Box(1L))));
    assertThat(shared.get(0)).isSameAs(shared.get(1));
  }

  private List<JsonNode> states() {
    Stream<Object> unsendable =
        Stream.of(
            new AtomicLong(1),
            new AtomicLong(2),
            new Random(1),
            new Random(2),
            new CompletableFuture<>(),
            CompletableFuture.completedFuture(null),
            new TreeSet<Long>(),
            new TreeSet<Long>(Comparator.reverseOrder()),
            closure(1),
            closure(2),
            (Runnable) () -> {},
            (Runnable) () -> {});
    return Stream.concat(values().stream(), unsendable)
        .<JsonNode>map(
            value ->
                new GraphReader(names, (field, held) -> held, held -> null)
                    .state(new Box(value), Map.of()))
        .toList();
  }

  private static Runnable closure(long captured) {
    return () -> assertThat(captured).isPositive();
  }
}
