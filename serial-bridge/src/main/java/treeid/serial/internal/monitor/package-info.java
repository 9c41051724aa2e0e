/** A passive monitor of reset and tree identify, for any PHY that is not ours. Not part of the promised API. */
@NullMarked
package treeid.serial.internal.monitor;

import org.jspecify.annotations.NullMarked;
