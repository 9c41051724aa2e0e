package treeid.diagnostics.waveform;

import static treeid.support.InputException.quote;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import treeid.diagnostics.waveform.CsvHead.Title;
import treeid.support.InputException;

/**
 * A row's time is {@code startPs} and a number of {@code unitPs}.
 *
 * @param column where that number is, or {@link #ROWS} if the rows are counted
 */
record CsvClock(int column, double startPs, double unitPs) {
    static final int ROWS = -1;
    private static final Pattern TIME = Pattern.compile("(?i)t|time(stamp)?(\\b|_).*");
    private static final String STEP =
            "x? ?increment|t ?inc|sampl(?:e|ing) (?:interval|period)|hresolution|dt|delta t|step";
    private static final String START = "start|t0|x ?origin|hoffset";

    /** The time is a column that is named so, or a first one that rises like seconds. Without either, the rows are a step apart. */
    static CsvClock of(
            List<Title> titles,
            CsvHead head,
            List<double[]> rows,
            int first,
            ChannelFinder finder,
            OptionalLong rowPeriodPs,
            Function<String, InputException> fault) {
        int[] named = IntStream.range(first, titles.size())
                .filter(column -> isTime(titles.get(column))
                        && !finder.wants(titles.get(column).text()))
                .toArray();
        int column = named.length > 0 ? named[0] : first;
        for (int other : named) {
            if (titles.get(other).unit().equals(titles.get(column).unit())
                    && rows.stream().anyMatch(row -> Double.compare(row[other], row[column]) != 0))
                throw fault.apply("columns " + (column + 1) + " and " + (other + 1)
                        + " have different times; save each channel to a file of its own");
        }
        Title title = titles.get(column);
        OptionalDouble unitPs = Units.picoseconds(title.unit());
        if (named.length > 0 && unitPs.isPresent()) return new CsvClock(column, 0, unitPs.getAsDouble());

        double[] steps = IntStream.range(1, rows.size())
                .mapToDouble(row -> rows.get(row)[column] - rows.get(row - 1)[column])
                .filter(Double::isFinite)
                .toArray();
        boolean rises = named.length > 0
                || (Arrays.stream(rows.get(0))
                                        .skip(first)
                                        .filter(Double::isFinite)
                                        .count()
                                > 1
                        && !finder.wants(title.text())
                        && !finder.wants(title.stem())
                        && Arrays.stream(steps).allMatch(step -> step >= 0)
                        && 2 * Arrays.stream(steps).filter(step -> step > 0).count() >= steps.length);
        boolean whole = (steps.length > 0 || !title.unit().isEmpty())
                && rows.stream().allMatch(row -> row[column] == Math.rint(row[column]));
        if (rises && !whole && Units.volts(title.unit()).isEmpty()) return new CsvClock(column, 0, 1e12);
        if (rises && whole && Arrays.stream(steps).anyMatch(step -> step != 1))
            throw fault.apply("column " + (column + 1)
                    + " has whole numbers, so it is not the time in seconds; name its unit, as in 'Time [ns]'");

        double stepPs = head.picoseconds(STEP).orElse((double) rowPeriodPs.orElse(0));
        if (stepPs > 0)
            return new CsvClock(
                    rises && whole ? column : ROWS, head.picoseconds(START).orElse(0), stepPs);
        throw fault.apply((rises && !title.unit().isEmpty()
                        ? quote(title.unit()) + " is no unit of time"
                        : "no column is the time")
                + ", and no step is stated; give the sample period");
    }

    static boolean isTime(Title title) {
        return TIME.matcher(title.stem()).matches()
                || Units.picoseconds(title.unit()).isPresent();
    }
}
