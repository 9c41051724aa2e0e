package treeid.diagnostics.waveform;

import static treeid.support.InputException.quote;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import treeid.support.InputException;

/**
 * A row's time is {@code startPs} and a number of {@code unitPs}.
 *
 * @param column where that number is, or {@link #ROWS} if the rows are counted
 */
record CsvClock(int column, double startPs, double unitPs) {
    static final int ROWS = -1;
    private static final String STEP =
            "x? ?increment|t ?inc|sampl(?:e|ing) (?:interval|period)|hresolution|dt|delta t|step";
    private static final String START = "start|t0|x ?origin|hoffset";

    /** The time is a column that is named so, or a first one that rises like seconds. Without either, the rows are a step apart. */
    static CsvClock of(CsvHead head, ChannelFinder finder, OptionalLong rowPeriodPs) {
        int[] named = head.columns()
                .filter(column -> head.title(column).isTime(finder))
                .toArray();
        int column = named.length > 0 ? named[0] : head.columns().min().orElseThrow();
        String unit = head.title(column).unit();
        double[] times = head.numbers(column);
        for (int other : named) {
            if (head.title(other).unit().equals(unit) && !Arrays.equals(head.numbers(other), times))
                throw new InputException("columns " + (column + 1) + " and " + (other + 1)
                        + " have different times; save each channel to a file of its own");
        }
        OptionalDouble unitPs = Units.picoseconds(unit);
        if (named.length > 0 && unitPs.isPresent()) return new CsvClock(column, 0, unitPs.getAsDouble());

        DoubleStream differences = IntStream.range(1, times.length).mapToDouble(row -> times[row] - times[row - 1]);
        double[] steps = differences.filter(Double::isFinite).toArray();
        IntStream numeric = head.columns().filter(other -> !Double.isNaN(head.numbers(other)[0]));
        boolean rises = named.length > 0
                || (numeric.count() > 1
                        && !head.title(column).isWanted(finder)
                        && Arrays.stream(steps).allMatch(step -> step >= 0)
                        && 2 * Arrays.stream(steps).filter(step -> step > 0).count() >= steps.length);
        boolean whole =
                (steps.length > 0 || !unit.isEmpty()) && Arrays.stream(times).allMatch(time -> time == Math.rint(time));
        if (rises && !whole && Units.volts(unit).isEmpty()) return new CsvClock(column, 0, 1e12);
        if (rises && whole && Arrays.stream(steps).anyMatch(step -> step != 1))
            throw new InputException("column " + (column + 1)
                    + " has whole numbers, so it is not the time in seconds; name its unit, as in 'Time [ns]'");

        double stepPs = head.picoseconds(STEP).orElse((double) rowPeriodPs.orElse(0));
        double startPs = head.picoseconds(START).orElse(0);
        if (stepPs > 0) return new CsvClock(rises && whole ? column : ROWS, startPs, stepPs);
        String lack = rises && !unit.isEmpty() ? quote(unit) + " is no unit of time" : "no column is the time";
        throw new InputException(lack + ", and no step is stated; give the sample period");
    }
}
