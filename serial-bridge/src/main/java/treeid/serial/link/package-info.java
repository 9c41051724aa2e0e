/** Checks of a rig's link: framing, requests and replies. */
@NullMarked
package treeid.serial.link;

import org.jspecify.annotations.NullMarked;
