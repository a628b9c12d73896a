package hustings.model;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What an algorithm assumes and promises. Checks and generators read it.
 *
 * @param quorum only a majority of the voters is owed a leader, and nobody is told of a crash
 * @param announces every node must learn the leader; otherwise only the winner need know
 * @param startsAll every node starts, each in its own time; this implies late starts
 * @param lateStarts a node may start, once, even after it has had other input
 * @param rounds the algorithm runs in synchronous rounds
 * @param parameters the default of each number that {@code --set} may change, by name
 * @param flaw what is known to be wrong, for an algorithm that is kept to show an error
 */
public record Spec(
    String name,
    String summary,
    Networks networks,
    Winner winner,
    Leadership leadership,
    boolean quorum,
    boolean announces,
    boolean startsAll,
    boolean lateStarts,
    boolean rounds,
    List<Knowledge> knowledge,
    List<Fault> survives,
    Map<String, Long> parameters,
    Optional<Bound> bound,
    Optional<String> flaw) {

  /** Begins a spec in which the largest id wins for good, on reliable FIFO links. */
  public static Builder of(String name, Networks networks) {
    return new Builder(name, networks);
  }

  /** Begins a spec that differs from this one in its name, and has no known flaw. */
  public Builder variant(String newName) {
    Builder copy = new Builder(newName, networks).summary(summary).winner(winner);
    copy.leadership = leadership;
    copy.quorum = quorum;
    copy.announces = announces;
    copy.startsAll = startsAll;
    copy.lateStarts = lateStarts;
    copy.rounds = rounds;
    copy.knowledge = knowledge;
    copy.survives = survives;
    copy.parameters.putAll(parameters);
    copy.bound = bound;
    return copy;
  }

  /** Whether nodes may change their minds. */
  public boolean eventual() {
    return leadership != Leadership.FINAL;
  }

  public boolean hasTerms() {
    return leadership == Leadership.PER_TERM;
  }

  public boolean knows(Knowledge item) {
    return knowledge.contains(item);
  }

  public boolean survives(Fault fault) {
    return survives.contains(fault);
  }

  /** Whether a node may send on a port. */
  public boolean maySend(int port) {
    return networks != Networks.ONE_WAY_RING || port == Node.SUCCESSOR;
  }

  /** Collects the declarations. */
  public static final class Builder {
    private final String name;
    private Networks networks;
    private String summary = "";
    private Winner winner = Winner.MAX;
    private Leadership leadership = Leadership.FINAL;
    private boolean quorum;
    private boolean announces = true;
    private boolean startsAll;
    private boolean lateStarts;
    private boolean rounds;
    private List<Knowledge> knowledge = List.of();
    private List<Fault> survives = List.of();
    private final Map<String, Long> parameters = new TreeMap<>();
    private Optional<Bound> bound = Optional.empty();
    private Optional<String> flaw = Optional.empty();

    private Builder(String name, Networks networks) {
      this.name = name;
      this.networks = networks;
    }

    public Builder summary(String text) {
      summary = text;
      return this;
    }

    public Builder networks(Networks accepted) {
      networks = accepted;
      return this;
    }

    public Builder winner(Winner promised) {
      winner = promised;
      return this;
    }

    public Builder eventual() {
      return leadership(Leadership.EVENTUAL);
    }

    /** Leadership for a term, or for a time, implies a quorum. */
    public Builder leadership(Leadership promised) {
      leadership = promised;
      return promised == Leadership.PER_TERM || promised == Leadership.EXCLUSIVE ? quorum() : this;
    }

    /** It implies that every node starts, and that any may win. */
    public Builder quorum() {
      quorum = true;
      return startsAll().winner(Winner.ANY);
    }

    /** With {@code false}, only the winner need know who leads. */
    public Builder announces(boolean toEveryNode) {
      announces = toEveryNode;
      return this;
    }

    /** Every node starts, each in its own time, which may be after it has had other input. */
    public Builder startsAll() {
      startsAll = true;
      return lateStarts();
    }

    public Builder lateStarts() {
      lateStarts = true;
      return this;
    }

    public Builder rounds() {
      rounds = true;
      return this;
    }

    public Builder knows(Knowledge... items) {
      knowledge = List.of(items);
      return this;
    }

    public Builder survives(Fault... faults) {
      survives = List.of(faults);
      return this;
    }

    public Builder parameter(String key, long usual) {
      parameters.put(key, usual);
      return this;
    }

    public Builder bound(String formula, Bound.Limit limit) {
      bound = Optional.of(new Bound(formula, limit));
      return this;
    }

    public Builder flaw(String text) {
      flaw = Optional.of(text);
      return this;
    }

    public Spec build() {
      return new Spec(
          name,
          summary,
          networks,
          winner,
          leadership,
          quorum,
          announces,
          startsAll,
          lateStarts,
          rounds,
          knowledge,
          survives,
          Collections.unmodifiableMap(new TreeMap<>(parameters)),
          bound,
          flaw);
    }
  }
}
