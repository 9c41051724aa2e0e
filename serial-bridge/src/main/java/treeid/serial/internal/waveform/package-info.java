/** Streams the channels of a VCD or CSV file, in fixed memory. It knows nothing of 1394. Not public API. */
@NullMarked
package treeid.serial.internal.waveform;

import org.jspecify.annotations.NullMarked;
