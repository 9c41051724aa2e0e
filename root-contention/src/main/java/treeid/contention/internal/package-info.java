/** Shared within this module only; not part of the promised API. */
@NullMarked
package treeid.contention.internal;

import org.jspecify.annotations.NullMarked;
