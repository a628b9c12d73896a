import hustings.model.Node;
import hustings.model.Spec;
import hustings.model.algorithms.ZooKeeper;

/**
 * Our model of ZOOKEEPER-1419. The larger id breaks a tie of zxids even when the epochs differ, so
 * a later epoch and a larger id each beat the other. The fix compares ids only within an epoch.
 */
public final class VotesBeatEachOther extends ZooKeeper {
  @Override
  public Spec spec() {
    return super.spec()
        .variant("votes-beat-each-other")
        .parameter("epochs", 2)
        .parameter("fixed", 0)
        .build();
  }

  @Override
  protected boolean beats(Node self, Vote one, Vote other) {
    return super.beats(self, one, other)
        || (self.parameter("fixed") == 0 && one.zxid() == other.zxid() && one.id() > other.id());
  }
}
