/** Checks the PHYs of a whole bus in every timing. {@link treeid.contention.proof.BusAnalysis} is the way in. */
@NullMarked
package treeid.contention.proof;

import org.jspecify.annotations.NullMarked;
