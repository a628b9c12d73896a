import hustings.model.Node;
import hustings.model.Spec;
import hustings.model.algorithms.Lease;
import java.util.Collections;

/**
 * Our model of kubernetes/kubernetes 47671. One client is configured with a lease half as long as
 * the others', and judges their expiry by it. The fix reads the duration from the lock.
 */
public final class OwnLeaseLength extends Lease {
  @Override
  public Spec spec() {
    return super.spec().variant("own-lease-length").parameter("fixed", 0).build();
  }

  @Override
  protected long expiry(Node self, Lock lock) {
    return self.parameter("fixed") == 0 ? duration(self) : super.expiry(self, lock);
  }

  @Override
  protected long duration(Node self) {
    return super.duration(self) / haste(self);
  }

  @Override
  protected long deadline(Node self) {
    return super.deadline(self) / haste(self);
  }

  private static int haste(Node self) {
    return self.id() == Collections.max(self.members()) ? 2 : 1;
  }
}
