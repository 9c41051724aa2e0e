/** Reads an outcome off a bus, and explains a failure. Nothing here decides an outcome. */
@NullMarked
package treeid.tree.diagnosis;

import org.jspecify.annotations.NullMarked;
