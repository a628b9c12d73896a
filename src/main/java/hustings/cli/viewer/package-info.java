/** Traces as pictures: a web page, and a Mermaid diagram. */
@NullMarked
package hustings.cli.viewer;

import org.jspecify.annotations.NullMarked;
