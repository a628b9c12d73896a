package hustings.model.network;

/** How links deliver. */
public enum Links {
  FIFO,
  UNORDERED,
  /**
   * Until the calm, any message that was ever sent may arrive any number of times, in any order, or
   * never. Then they are FIFO.
   */
  LOSSY
}
