package hustings.verify.ids;

/** A step cannot be taken on abstract ids. The message continues a sentence about its node. */
public final class AbstractionException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  AbstractionException(String why) {
    super(why);
  }
}
