/** The rig protocol's messages, and the PHYs that report through it. */
@NullMarked
package treeid.serial.protocol;

import org.jspecify.annotations.NullMarked;
