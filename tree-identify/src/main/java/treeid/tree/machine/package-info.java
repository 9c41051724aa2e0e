/** The standard's state machine: a class for each of its four diagrams, and the registers that they share. */
@NullMarked
package treeid.tree.machine;

import org.jspecify.annotations.NullMarked;
