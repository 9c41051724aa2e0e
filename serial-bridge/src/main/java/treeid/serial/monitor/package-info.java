/** The standard's rules, as what a PHY may and must do on its pins. */
@NullMarked
package treeid.serial.monitor;

import org.jspecify.annotations.NullMarked;
