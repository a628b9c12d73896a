/** The prover: it explores each node alone and composes the results. See docs/proof.md. */
@NullMarked
package hustings.verify.prove;

import org.jspecify.annotations.NullMarked;
