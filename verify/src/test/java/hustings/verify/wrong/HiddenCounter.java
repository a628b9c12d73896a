package hustings.verify.wrong;

import hustings.model.network.Opaque;
import java.util.concurrent.atomic.AtomicInteger;

/** A count that handlers may change without being refused, as they could a clock or a file. */
public final class HiddenCounter extends AtomicInteger implements Opaque {
  private static final long serialVersionUID = 1L;
}
