/** Shared with sibling modules only; not part of the promised API. */
@NullMarked
package treeid.phy.bus.internal;

import org.jspecify.annotations.NullMarked;
