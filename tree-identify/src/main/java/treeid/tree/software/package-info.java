/** What a node's software does after self-ID: its timed actions, and Linux's bus manager. */
@NullMarked
package treeid.tree.software;

import org.jspecify.annotations.NullMarked;
