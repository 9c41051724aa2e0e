/** The audit command. */
@NullMarked
package treeid.cli.audit;

import org.jspecify.annotations.NullMarked;
