/** Mutable Java objects, run as a program in this JVM. */
@NullMarked
package hustings.verify.objects;

import org.jspecify.annotations.NullMarked;
