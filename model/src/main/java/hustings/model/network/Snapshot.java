package hustings.model.network;

import java.util.List;

/** A global state as an immutable value. */
public record Snapshot(List<Site> sites, Globals globals) {}
