package treeid.cli.report;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** A range of values along a length, and the round numbers that label it. */
record PlotAxis(double low, double high, boolean logarithmic) {
    private static final List<Integer> ROUND = List.of(1, 2, 5);

    record Tick(double value, String label) {
        static Tick at(BigDecimal value) {
            return new Tick(value.doubleValue(), ShortLabels.number(value));
        }
    }

    /** Values that differ only by rounding get a range round them, so that noise does not fill the picture. */
    static PlotAxis over(DoubleSummaryStatistics values, boolean logarithmic) {
        if (values.getCount() == 0) return new PlotAxis(1, 10, logarithmic);
        double low = values.getMin();
        double high = values.getMax();
        if (high - low > 1e-7 * Math.abs(high)) return new PlotAxis(low, high, logarithmic);
        if (logarithmic) {
            // It may be a chance, whose axis should end at 1.
            return new PlotAxis(
                    Math.max(Double.MIN_VALUE, low / 10), high <= 1 ? Math.min(1, 10 * high) : 10 * high, true);
        }
        if (low == 0) return new PlotAxis(0, 1, false);
        return new PlotAxis(low - Math.abs(low) / 10, high + Math.abs(low) / 10, false);
    }

    /** How far along a value lies, from 0 to 1. */
    double share(double value) {
        return (scaled(value) - scaled(low)) / (scaled(high) - scaled(low));
    }

    private double scaled(double value) {
        return logarithmic ? StrictMath.log10(value) : value;
    }

    /** The range, grown to the round numbers next outside it where these are near. */
    PlotAxis rounded() {
        double from;
        double to;
        if (logarithmic && high > 4 * low) {
            NavigableSet<Double> round = new TreeSet<>();
            multiples(high > 1000 * low ? List.of(1) : ROUND, 1).forEach(tick -> round.add(tick.value()));
            from = requireNonNullElse(round.floor(low), low);
            to = requireNonNullElse(round.ceiling(high), high);
        } else {
            Predicate<BigDecimal> wideEnough = size -> size.doubleValue() >= (high - low) / 10;
            BigDecimal step = steps().stream().filter(wideEnough).findFirst().orElseThrow();
            from = multiple(low, step, RoundingMode.FLOOR).doubleValue();
            to = multiple(high, step, RoundingMode.CEILING).doubleValue();
        }
        return new PlotAxis(logarithmic && from <= 0 ? low : from, to, logarithmic);
    }

    /** The most round numbers that fit a length, where each needs some room of it. */
    List<Tick> ticks(double length, ToDoubleFunction<String> room) {
        List<List<Tick>> choices = new ArrayList<>();
        if (logarithmic && high > 4 * low) {
            if (high <= 1000 * low) choices.addAll(List.of(multiples(ROUND, 1), multiples(List.of(1, 3), 1)));
            for (int stride : List.of(1, 2, 3, 5, 10, 20, 50, 100, 200)) choices.add(multiples(List.of(1), stride));
        } else {
            for (BigDecimal step : steps()) choices.add(every(step));
        }
        List<Tick> fewest = List.of();
        for (List<Tick> choice : choices) {
            List<Tick> inside = choice.stream()
                    .filter(tick -> tick.value() >= low && tick.value() <= high)
                    .toList();
            if (inside.size() < 2) continue;
            if (fits(inside, length, room)) return inside;
            fewest = List.of(inside.get(0), inside.get(inside.size() - 1));
        }
        return fewest;
    }

    boolean fits(List<Tick> ticks, double length, ToDoubleFunction<String> room) {
        for (int i = 1; i < ticks.size(); i++) {
            Tick before = ticks.get(i - 1);
            Tick tick = ticks.get(i);
            double apart = length * (share(tick.value()) - share(before.value()));
            if (2 * apart < room.applyAsDouble(before.label()) + room.applyAsDouble(tick.label())) return false;
        }
        return true;
    }

    private List<BigDecimal> steps() {
        BigDecimal span = BigDecimal.valueOf(high - low);
        int exponent = span.precision() - span.scale() - 1;
        List<BigDecimal> steps = new ArrayList<>();
        for (int power = exponent - 1; power <= exponent; power++) {
            for (int digit : ROUND) steps.add(BigDecimal.valueOf(digit, -power));
        }
        return steps;
    }

    private List<Tick> every(BigDecimal step) {
        List<Tick> ticks = new ArrayList<>();
        for (BigDecimal at = multiple(low, step, RoundingMode.FLOOR); at.doubleValue() <= high; at = at.add(step))
            ticks.add(Tick.at(at));
        return ticks;
    }

    private static BigDecimal multiple(double value, BigDecimal step, RoundingMode mode) {
        return BigDecimal.valueOf(value).divide(step, 0, mode).multiply(step);
    }

    private List<Tick> multiples(List<Integer> digits, int stride) {
        List<Tick> ticks = new ArrayList<>();
        for (int power = (int) Math.floor(scaled(low)); power <= Math.ceil(scaled(high)); power++) {
            if (power % stride != 0) continue;
            for (int digit : digits) ticks.add(Tick.at(BigDecimal.valueOf(digit, -power)));
        }
        return ticks;
    }
}
