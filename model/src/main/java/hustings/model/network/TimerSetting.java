package hustings.model.network;

/** How a handler set a timer, in the algorithm's own unit. A periodic one has no range. */
public record TimerSetting(String name, long min, long max, boolean periodic) {}
