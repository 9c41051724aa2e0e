package treeid.diagnostics.waveform;

import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import treeid.diagnostics.waveform.ChannelFinder.Place;
import treeid.diagnostics.waveform.ChannelFinder.Probe;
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
    private final List<Probe> probes;
    private final List<Place> places;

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
            finder.beginFile(source.name());
            recordings.add(open(source, finder, rowPeriodPs));
            finder.endFile();
        }
        probes = finder.probes();
        places = probes.stream().flatMap(Probe::places).distinct().toList();
        for (int file = 0; file < sources.size(); file++) {
            int index = file;
            List<Place> own =
                    places.stream().filter(place -> place.file() == index).toList();
            if (own.isEmpty())
                throw new InputException(
                        sources.get(file).name() + ": none of its channels was asked for; leave the file out");
            recordings.get(file).select(own);
        }
    }

    private static Recording open(Source source, ChannelFinder finder, OptionalLong rowPeriodPs) {
        LineReader lines = new LineReader(source.name(), source.text());
        String first = lines.next();
        SigrokHead sigrok = new SigrokHead();
        // sigrok-cli puts a line of its own before a file that it converts.
        for (; first != null && first.startsWith("META "); first = lines.next()) sigrok.note(first);
        if (first == null) throw lines.fault("the file is empty");
        lines.giveBack(first);
        return first.startsWith("$")
                ? new VcdReader(lines, finder, sigrok)
                : new CsvReader(lines, finder, sigrok, rowPeriodPs);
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
        Recording[] files = recordings.toArray(Recording[]::new);
        int[][] slots = IntStream.range(0, files.length)
                .mapToObj(file -> IntStream.range(0, places.size())
                        .filter(slot -> places.get(slot).file() == file)
                        .toArray())
                .toArray(int[][]::new);
        int[] plus =
                probes.stream().mapToInt(probe -> places.indexOf(probe.plus())).toArray();
        int[] minus = probes.stream()
                .mapToInt(probe -> probe.minus().map(places::indexOf).orElse(-1))
                .toArray();
        double[] held = new double[places.size()];
        double[] values = new double[probes.size()];
        long startPs = Long.MIN_VALUE;
        for (Recording file : files) {
            if (!file.next()) return;
            startPs = Math.max(startPs, file.timePs());
        }
        for (boolean more = true; more; ) {
            long nowPs = Long.MAX_VALUE;
            for (Recording file : files) nowPs = Math.min(nowPs, file.timePs());
            for (int file = 0; file < files.length; file++) {
                if (files[file].timePs() > nowPs) continue;
                for (int i = 0; i < slots[file].length; i++) held[slots[file][i]] = files[file].value(i);
                more &= files[file].next();
            }
            if (nowPs < startPs && !more)
                throw new InputException(names + ": the files have no time in common; save them from one acquisition");
            for (int i = 0; i < values.length; i++)
                values[i] = minus[i] < 0 ? held[plus[i]] : difference(held[plus[i]], held[minus[i]]);
            if (nowPs >= startPs) sink.sample(nowPs, values);
        }
    }

    private static double difference(double plus, double minus) {
        if (plus == UNDRIVEN || minus == UNDRIVEN) return plus == minus ? UNDRIVEN : UNKNOWN;
        return Math.abs(plus) >= OVER_RANGE && plus == minus ? UNKNOWN : plus - minus;
    }
}
