/** The grid of a sweep's points, and comparisons across it. */
@NullMarked
package treeid.contention.grid;

import org.jspecify.annotations.NullMarked;
