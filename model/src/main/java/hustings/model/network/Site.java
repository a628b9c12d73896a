package hustings.model.network;

import java.util.List;

/** A node and what is in flight towards each of its ports. */
public record Site(Actor actor, List<Channel> channels) {}
