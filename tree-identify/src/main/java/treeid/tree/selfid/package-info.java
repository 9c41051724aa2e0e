/** Self-ID and configuration packets, and what follows from them. */
@NullMarked
package treeid.tree.selfid;

import org.jspecify.annotations.NullMarked;
