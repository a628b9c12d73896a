package hustings.model.network;

/** What an algorithm is put through. */
public record Conditions(
    Starters starters,
    Links links,
    Timing timing,
    Budget budget,
    Damage damage,
    Selection selection,
    Terms terms) {
  /** Any starters, on reliable FIFO links. */
  public static final Conditions DEFAULT =
      new Conditions(
          Starters.ANY, true, Timing.PUNCTUAL, Budget.NONE, Damage.NONE, Selection.USUAL);

  /** On reliable links, with no bound on terms. */
  public Conditions(
      Starters starters,
      boolean fifo,
      Timing timing,
      Budget budget,
      Damage damage,
      Selection selection) {
    this(
        starters,
        fifo ? Links.FIFO : Links.UNORDERED,
        timing,
        budget,
        damage,
        selection,
        Terms.UNBOUNDED);
  }

  public Conditions with(Starters other) {
    return new Conditions(other, links, timing, budget, damage, selection, terms);
  }

  public Conditions with(Links other) {
    return new Conditions(starters, other, timing, budget, damage, selection, terms);
  }

  public Conditions with(Timing other) {
    return new Conditions(starters, links, other, budget, damage, selection, terms);
  }

  public Conditions with(Budget other) {
    return new Conditions(starters, links, timing, other, damage, selection, terms);
  }

  public Conditions with(Damage other) {
    return new Conditions(starters, links, timing, budget, other, selection, terms);
  }

  public Conditions with(Selection other) {
    return new Conditions(starters, links, timing, budget, damage, other, terms);
  }

  public Conditions with(Terms other) {
    return new Conditions(starters, links, timing, budget, damage, selection, other);
  }

  public Conditions withFifo(boolean fifo) {
    return with(fifo ? Links.FIFO : Links.UNORDERED);
  }

  public Conditions unordered() {
    return with(Links.UNORDERED);
  }

  public Conditions withEarlyTimeouts() {
    return with(timing.withEarly(true));
  }

  /**
   * Whether the messages that must arrive do so in the order sent. On lossy links, those of the
   * calm do.
   */
  public boolean fifo() {
    return links != Links.UNORDERED;
  }

  public boolean lossy() {
    return links == Links.LOSSY;
  }

  public boolean earlyTimeouts() {
    return timing.early();
  }
}
