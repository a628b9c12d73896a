package hustings.verify.jpf.driver;

import hustings.model.network.Handlers;
import hustings.model.network.Shape;
import hustings.model.network.Violation;

/** The lines by which a task tells the engine what JPF did. Each is a mark and then its values. */
public final class Report {
  public static final String MARK = "@hustings:";

  /** The fingerprint of a state that JPF had not seen, and in which the properties hold. */
  public static final String STATE = MARK + "s";

  /** The fingerprint of a transition that broke no property. */
  public static final String TRANSITION = MARK + "t";

  /** The way to a violation, two a step: an index into the events, and one into its outcomes. */
  public static final String CHOICE = MARK + "c";

  /** The step at which a loop begins. */
  public static final String LOOP = MARK + "l";

  /** The property that is broken, and how. */
  public static final String VIOLATION = MARK + "v";

  /** The file and line at which a handler threw. */
  public static final String PLACE = MARK + "p";

  private Report() {}

  /** Stands for {@link Handlers#describe}, so that what JPF cannot run is traced to its line. */
  public static String describe(Throwable thrown) {
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (!Shape.isJdk(frame.getClassName()) && frame.getLineNumber() > 0) {
        String file = String.valueOf(frame.getFileName());
        System.out.println(
            PLACE + file.substring(file.lastIndexOf('/') + 1) + ":" + frame.getLineNumber());
        break;
      }
    }
    return Handlers.describe(thrown);
  }

  static void line(String mark, long value) {
    System.out.print(mark);
    System.out.println(value);
  }

  /** Reports a violation, and gives the error with which to make JPF stop there. */
  static AssertionError broken(Violation violation) {
    String text = violation.property().label() + " " + violation.detail();
    System.out.println(VIOLATION + text);
    return new AssertionError(text);
  }
}
