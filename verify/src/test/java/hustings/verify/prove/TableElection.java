package hustings.verify.prove;

import hustings.model.Algorithm;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Starters;
import hustings.model.topology.Topologies;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.SplittableRandom;

/**
 * A ring election whose handlers look up what to do. The table begins as a right election, and then
 * gets a few seeded slips. The handlers only copy and compare ids.
 */
record TableElection(Spec spec, List<TableElection.Row> table, boolean smallest)
    implements Algorithm<TableElection.State, TableElection.Message> {
  record State(int phase, long best, OptionalLong leader, boolean candidate) implements NodeState {}

  record Message(int kind, long id, long other) {}

  enum Source {
    NONE,
    SELF,
    ID,
    OTHER,
    BEST,
    BETTER_OF_OTHER_AND_SELF,
    BETTER_OF_ID_AND_BEST
  }

  enum Way {
    ONWARD,
    BACK,
    BOTH
  }

  record Out(int kind, Source id, Source other, Way way) {}

  /** A negative phase throws. */
  record Row(int phase, Source best, Source leader, boolean candidate, List<Out> sends) {}

  enum Base {
    CHANG_ROBERTS,
    LE_LANN,
    COLLECTING,
    BOTH_WAYS
  }

  private static final int TOKEN = 0;
  private static final int ELECTED = 1;
  private static final int START = 2;
  private static final int ASLEEP = 0;
  private static final int AWAKE = 1;
  private static final int DECIDED = 2;
  private static final int ROWS = 81;

  /** A case on a ring of one node. */
  static Configuration generate(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Base base = oneOf(Base.values(), random);
    boolean twoWay = base == Base.BOTH_WAYS || random.nextInt(6) == 0;
    Winner winner = base == Base.LE_LANN ? Winner.MAX_STARTER : Winner.MAX;
    winner = random.nextInt(4) == 0 ? oneOf(Winner.values(), random) : winner;
    Spec.Builder spec =
        Spec.of(base + "-" + seed, twoWay ? Networks.RING : Networks.ONE_WAY_RING)
            .winner(winner)
            .announces(random.nextInt(6) > 0);
    int starts = random.nextInt(10);
    spec = starts == 0 ? spec.startsAll() : starts == 1 ? spec.lateStarts() : spec;
    List<Row> table = new ArrayList<>();
    for (int row = 0; row < ROWS; row++) {
      table.add(row(base, row / 27, row / 9 % 3, row / 3 % 3 - 1, row % 3 - 1));
    }
    for (int slips = 1 + random.nextInt(5); slips > 0; slips--) {
      // A slip may hold whatever the best id is, or only in one of its three cases.
      int first = random.nextInt(ROWS / 3) * 3;
      int only = random.nextInt(6);
      long how = random.nextLong();
      for (int row = 0; row < 3; row++) {
        if (only > 2 || only == row) {
          table.set(first + row, slip(table.get(first + row), new SplittableRandom(how), twoWay));
        }
      }
    }
    Conditions conditions =
        random.nextInt(8) == 0 ? Conditions.DEFAULT.with(Starters.ALL) : Conditions.DEFAULT;
    return new Configuration(
        new TableElection(spec.build(), List.copyOf(table), winner == Winner.MIN),
        Topologies.ring(1),
        new long[] {1},
        random.nextInt(4) == 0 ? conditions.unordered() : conditions);
  }

  private static <T> T oneOf(T[] values, SplittableRandom random) {
    return values[random.nextInt(values.length)];
  }

  private static Row row(Base base, int phase, int kind, int toSelf, int toBest) {
    Row stay = new Row(phase, Source.BEST, Source.NONE, false, List.of());
    Source collected = base == Base.COLLECTING ? Source.SELF : Source.NONE;
    Row start =
        new Row(
            AWAKE,
            Source.SELF,
            Source.NONE,
            false,
            List.of(
                new Out(
                    TOKEN,
                    Source.SELF,
                    collected,
                    base == Base.BOTH_WAYS ? Way.BOTH : Way.ONWARD)));
    if (phase == DECIDED) {
      return stay;
    } else if (kind == START) {
      return phase == ASLEEP ? start : stay;
    } else if (kind == ELECTED || (toSelf == 0 && (base != Base.LE_LANN || toBest == 0))) {
      Source leader = kind == TOKEN && base == Base.COLLECTING ? Source.OTHER : Source.ID;
      return new Row(
          DECIDED,
          Source.NONE,
          leader,
          false,
          List.of(new Out(ELECTED, leader, Source.NONE, Way.ONWARD)));
    } else if (toSelf == 0) {
      return stay;
    }
    List<Out> onward =
        List.of(
            new Out(
                TOKEN,
                Source.ID,
                base == Base.COLLECTING ? Source.BETTER_OF_OTHER_AND_SELF : Source.NONE,
                Way.ONWARD));
    return switch (base) {
      case LE_LANN ->
          new Row(
              phase,
              phase == AWAKE ? Source.BETTER_OF_ID_AND_BEST : Source.BEST,
              Source.NONE,
              false,
              onward);
      case COLLECTING -> new Row(phase, Source.BEST, Source.NONE, false, onward);
      default ->
          toSelf > 0
              ? new Row(AWAKE, Source.BEST, Source.NONE, false, onward)
              : phase == ASLEEP ? start : stay;
    };
  }

  private static Row slip(Row row, SplittableRandom random, boolean twoWay) {
    Source source = oneOf(Source.values(), random);
    Way way = twoWay ? oneOf(Way.values(), random) : Way.ONWARD;
    List<Out> more = new ArrayList<>(row.sends);
    more.add(
        random.nextInt(more.size() + 1), new Out(random.nextInt(4) / 3, source, Source.NONE, way));
    return switch (random.nextInt(8)) {
      case 0 -> new Row(random.nextInt(4) - 1, row.best, row.leader, row.candidate, row.sends);
      case 1 -> new Row(row.phase, source, row.leader, row.candidate, row.sends);
      case 2 -> new Row(row.phase, row.best, source, row.candidate, row.sends);
      case 3 -> new Row(row.phase, row.best, row.leader, true, row.sends);
      case 4 -> new Row(row.phase, row.best, row.leader, row.candidate, List.of());
      case 5 ->
          new Row(
              row.phase,
              row.best,
              row.leader,
              row.candidate,
              List.of(new Out(TOKEN, source, Source.OTHER, way)));
      default -> new Row(row.phase, row.best, row.leader, row.candidate, List.copyOf(more));
    };
  }

  @Override
  public State initial(Node self) {
    return new State(ASLEEP, -1, OptionalLong.empty(), false);
  }

  @Override
  public State start(Node self, State state, Outbox<Message> out) {
    return receive(self, state, Node.PREDECESSOR, new Message(START, self.id(), -1), out);
  }

  @Override
  public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
    Row row =
        table.get(
            27 * state.phase
                + 9 * message.kind
                + 3 * (1 + compare(message.id, self.id()))
                + 1
                + compare(message.id, state.best));
    if (row.phase < 0) {
      throw new IllegalStateException("a slip");
    }
    for (Out send : row.sends) {
      Message sent =
          new Message(
              send.kind, id(send.id, self, state, message), id(send.other, self, state, message));
      if (send.way == Way.BOTH) {
        out.sendAll(sent);
      } else {
        out.send(send.way == Way.BACK ? port : 1 - port, sent);
      }
    }
    long leader = id(row.leader, self, state, message);
    OptionalLong held = row.phase == DECIDED ? state.leader : OptionalLong.empty();
    return new State(
        row.phase,
        id(row.best, self, state, message),
        leader < 0 ? held : OptionalLong.of(leader),
        row.candidate);
  }

  /** Any id beats none. */
  private int compare(long one, long other) {
    return smallest && one >= 0 && other >= 0 ? Long.compare(other, one) : Long.compare(one, other);
  }

  private long id(Source source, Node self, State state, Message message) {
    return switch (source) {
      case NONE -> -1;
      case SELF -> self.id();
      case ID -> message.id;
      case OTHER -> message.other;
      case BEST -> state.best;
      case BETTER_OF_OTHER_AND_SELF ->
          compare(message.other, self.id()) > 0 ? message.other : self.id();
      case BETTER_OF_ID_AND_BEST -> compare(message.id, state.best) > 0 ? message.id : state.best;
    };
  }
}
