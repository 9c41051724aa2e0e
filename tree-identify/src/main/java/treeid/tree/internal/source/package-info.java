/** Shared with sibling modules only; not part of the promised API. */
@NullMarked
package treeid.tree.internal.source;

import org.jspecify.annotations.NullMarked;
