/** Shared with sibling modules only; not part of the promised API. */
@NullMarked
package treeid.lab.internal.experiment;

import org.jspecify.annotations.NullMarked;
