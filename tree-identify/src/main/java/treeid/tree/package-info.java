/** Brings a bus up: the standard PHY, its back-off rules, and the results of a run. */
@NullMarked
package treeid.tree;

import org.jspecify.annotations.NullMarked;
