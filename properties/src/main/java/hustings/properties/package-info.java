/**
 * jqwik generators of elections, and the properties that each must meet. Begin with {@link
 * hustings.properties.Trials}.
 */
@NullMarked
package hustings.properties;

import org.jspecify.annotations.NullMarked;
