package hustings.verify.simulate;

import hustings.model.network.Event;

/** A scripted start or fault, which happens once the deliveries of a step are over. */
public record ScriptedEvent(long step, Event event) {}
