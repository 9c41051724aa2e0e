/** Judges and measures real chips by a capture of their cable, in one pass and in fixed memory. */
@NullMarked
package treeid.diagnostics.audit;

import org.jspecify.annotations.NullMarked;
