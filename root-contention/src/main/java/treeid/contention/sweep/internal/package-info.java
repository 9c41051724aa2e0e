/** Shared with sibling modules only; not part of the promised API. */
@NullMarked
package treeid.contention.sweep.internal;

import org.jspecify.annotations.NullMarked;
