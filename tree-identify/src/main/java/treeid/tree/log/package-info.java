/** Reads logs of real buses, rebuilds the tree of each reset and comes to a verdict. */
@NullMarked
package treeid.tree.log;

import org.jspecify.annotations.NullMarked;
