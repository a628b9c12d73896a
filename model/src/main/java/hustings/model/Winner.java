package hustings.model;

/** Which live node of each component an algorithm promises to elect. */
public enum Winner {
  MAX("the largest id"),
  MIN("the smallest id"),
  MAX_STARTER("the largest starter"),
  ANY("some node");

  private final String phrase;

  Winner(String phrase) {
    this.phrase = phrase;
  }

  public String phrase() {
    return phrase;
  }
}
