package hustings.model.network;

/** A message that a node sends on one of its own ports. */
public record Send(int port, Object message) {}
