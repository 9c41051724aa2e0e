package treeid.diagnostics.waveform;

import java.util.List;
import java.util.OptionalLong;

/** One file, whose head has been read and whose channels have been offered to a {@link ChannelFinder}. */
interface Recording {
    /** Chooses the channels, before the first sample. */
    void select(List<ChannelFinder.Place> places);

    /** The time between samples, if the file states it or has a row for every sample. */
    OptionalLong samplePeriodPs();

    /** Moves to the next moment that the file names, if there is one. */
    boolean next();

    long timePs();

    /** Of the selected channels. The array is used again. */
    double[] values();
}
