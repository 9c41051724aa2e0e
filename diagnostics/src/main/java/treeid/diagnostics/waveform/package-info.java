/** Streams the channels of a VCD or CSV file, in fixed memory. It knows nothing of 1394. */
@NullMarked
package treeid.diagnostics.waveform;

import org.jspecify.annotations.NullMarked;
