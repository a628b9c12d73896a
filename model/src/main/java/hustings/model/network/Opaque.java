package hustings.model.network;

/**
 * An object of Hustings' own, whose fields are not read. As a value it is known by its {@code
 * equals}, {@code hashCode} and {@code toString}. As an algorithm, or a part of one, it may change.
 */
public interface Opaque {}
