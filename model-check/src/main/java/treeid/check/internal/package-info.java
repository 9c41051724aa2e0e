/** Shared with sibling modules only; not part of the promised API. */
@NullMarked
package treeid.check.internal;

import org.jspecify.annotations.NullMarked;
