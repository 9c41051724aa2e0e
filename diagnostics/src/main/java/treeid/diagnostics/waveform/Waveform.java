package treeid.diagnostics.waveform;

import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import treeid.diagnostics.waveform.ChannelFinder.Place;
import treeid.support.InputException;
import treeid.support.Words;

/** Some channels of files on one time base, read once from start to end. Bad content is an {@link InputException}. */
public final class Waveform {
    /** The value {@code z}. */
    public static final double UNDRIVEN = Double.POSITIVE_INFINITY;

    /** The value {@code x}, or a gap in the recording. */
    public static final double UNKNOWN = Double.NaN;

    /** A voltage of at least this size was beyond the instrument's range. */
    public static final double OVER_RANGE = 1e6;

    /** About 23 days either side of zero, so that differences cannot overflow. */
    static final long MAX_PS = 2_000_000_000_000_000_000L;

    /** A file, with its name as the user gave it. */
    public record Source(String name, Reader text) {}

    /** Takes the channels' values from a moment on. Times never fall, and the array is used again. */
    public interface Sink {
        void sample(long timePs, double[] values);
    }

    private final String names;
    private final List<Recording> recordings = new ArrayList<>();
    private final List<List<Place>> probes;

    /** The channels that the probes need, file by file. */
    private final List<Place> places = new ArrayList<>();

    /**
     * Reads the files' heads, and finds the channels in them.
     *
     * @param channels each a name, or a difference such as {@code A-B}
     * @param rowPeriodPs the time between the rows of a CSV that does not tell it
     */
    public Waveform(List<Source> sources, List<String> channels, OptionalLong rowPeriodPs) {
        names = Words.list(sources.stream().map(Source::name).toList());
        ChannelFinder finder = new ChannelFinder(names, channels);
        for (Source source : sources) {
            recordings.add(open(source, finder, rowPeriodPs));
            finder.endFile(source.name());
        }
        probes = finder.probes();
        for (int file = 0; file < sources.size(); file++) {
            int index = file;
            List<Place> own = probes.stream()
                    .flatMap(List::stream)
                    .filter(place -> place.file() == index)
                    .toList();
            if (own.isEmpty())
                throw new InputException(
                        sources.get(file).name() + ": none of its channels was asked for; leave the file out");
            recordings.get(file).select(own);
            places.addAll(own);
        }
    }

    private static Recording open(Source source, ChannelFinder finder, OptionalLong rowPeriodPs) {
        LineReader lines = new LineReader(source.name(), source.text());
        String first = lines.next();
        SigrokHead sigrok = new SigrokHead();
        // sigrok-cli puts a line of its own before a file that it converts.
        for (; first != null && first.startsWith("META "); first = lines.next()) sigrok.note(first);
        if (first == null) throw lines.fault("the file is empty");
        return first.startsWith("$")
                ? new VcdReader(first, lines, finder, sigrok)
                : new CsvReader(first, lines, finder, sigrok, rowPeriodPs);
    }

    /** The files, for messages. */
    public String names() {
        return names;
    }

    /** The longest time between samples that a file states, or shows by a row for every sample. */
    public OptionalLong samplePeriodPs() {
        return recordings.stream()
                .flatMapToLong(recording -> recording.samplePeriodPs().stream())
                .max();
    }

    /** Gives a sample for each moment that a file names, while all the files last. */
    public void read(Sink sink) {
        int[][] probed = probes.stream()
                .map(probe -> probe.stream().mapToInt(places::indexOf).toArray())
                .toArray(int[][]::new);
        double[] held = new double[places.size()];
        double[] values = new double[probes.size()];
        long startPs = Long.MIN_VALUE;
        for (Recording file : recordings) {
            if (!file.next()) return;
            startPs = Math.max(startPs, file.timePs());
        }
        for (boolean more = true; more; ) {
            long nowPs = Long.MAX_VALUE;
            for (Recording file : recordings) nowPs = Math.min(nowPs, file.timePs());
            int slot = 0;
            for (Recording file : recordings) {
                double[] own = file.values();
                if (file.timePs() == nowPs) {
                    System.arraycopy(own, 0, held, slot, own.length);
                    more &= file.next();
                }
                slot += own.length;
            }
            if (nowPs < startPs && !more)
                throw new InputException(names + ": the files have no time in common; save them from one acquisition");
            for (int i = 0; i < values.length; i++) {
                double plus = held[probed[i][0]];
                values[i] = probed[i].length == 1 ? plus : difference(plus, held[probed[i][1]]);
            }
            if (nowPs >= startPs) sink.sample(nowPs, values);
        }
    }

    private static double difference(double plus, double minus) {
        if (plus == UNDRIVEN || minus == UNDRIVEN) return plus == minus ? UNDRIVEN : UNKNOWN;
        return Math.abs(plus) >= OVER_RANGE && plus == minus ? UNKNOWN : plus - minus;
    }
}
