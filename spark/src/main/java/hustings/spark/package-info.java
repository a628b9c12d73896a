/** Spreads the shards of a check or a campaign over a Spark cluster, and merges them. */
@NullMarked
package hustings.spark;

import org.jspecify.annotations.NullMarked;
