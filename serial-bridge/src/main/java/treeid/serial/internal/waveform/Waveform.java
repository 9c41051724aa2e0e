package treeid.serial.internal.waveform;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.OptionalLong;

/** Some channels of a recording, read once from start to end. Bad content is an {@link treeid.phy.InputException}. */
public interface Waveform {
    /** The value {@code z}. */
    double UNDRIVEN = Double.POSITIVE_INFINITY;

    /** The value {@code x}, or a gap in the recording. */
    double UNKNOWN = Double.NaN;

    /** About 23 days either side of zero, so that differences cannot overflow. */
    long MAX_PS = 2_000_000_000_000_000_000L;

    /** Takes the channels' values from a moment on. Times never fall, and the array is used again. */
    interface Sink {
        void sample(long timePs, double[] values);
    }

    /** Reads the head of a file, which is a VCD if it begins with a keyword, and finds the named channels in it. */
    static Waveform open(String source, InputStream utf8, List<String> channels) throws IOException {
        LineReader lines = new LineReader(source, utf8);
        String first = lines.next();
        SigrokHead sigrok = new SigrokHead();
        // sigrok-cli puts a line of its own before a file that it converts.
        for (; first != null && first.startsWith("META "); first = lines.next()) sigrok.note(first);
        if (first == null) throw lines.fault("the file is empty");
        lines.giveBack(first);
        ChannelFinder finder = new ChannelFinder(source, channels);
        return first.startsWith("$") ? new VcdReader(lines, finder, sigrok) : new CsvReader(lines, finder, sigrok);
    }

    /** The time between samples, if the file states it or has a row for every sample. */
    OptionalLong samplePeriodPs();

    /** Gives a sample for each moment that the file names. The last is the end of the recording. */
    void read(Sink sink) throws IOException;
}
