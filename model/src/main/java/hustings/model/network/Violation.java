package hustings.model.network;

import java.util.List;

/**
 * A broken property.
 *
 * @param detail what went wrong, in plain words
 * @param nodes the nodes at which it shows, or a few of them
 */
public record Violation(Property property, String detail, List<Integer> nodes) {}
