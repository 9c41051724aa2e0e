/** Reads kernel logs and self-ID dumps, and gives a verdict on the bus. */
@NullMarked
package treeid.diagnostics.log;

import org.jspecify.annotations.NullMarked;
