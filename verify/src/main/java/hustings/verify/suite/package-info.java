/** Suites: lists of requests, each with the answer that it should get. */
@NullMarked
package hustings.verify.suite;

import org.jspecify.annotations.NullMarked;
