package treeid.contention.grid;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import treeid.contention.sweep.SweepPoint;
import treeid.phy.bus.NodeAssignment;
import treeid.phy.bus.Setting;
import treeid.phy.bus.SettingHolder;
import treeid.support.Lists;
import treeid.support.Numbers;
import treeid.support.Words;

/**
 * One way in which the points of a grid can differ.
 *
 * @param name such as {@code cable} or {@code n0.p_fast}
 * @param unit empty unless the axis is numeric
 */
public record Axis(
        String name,
        @Nullable Setting<?> setting,
        Optional<String> unit,
        ToDoubleFunction<SweepPoint> number,
        Function<SweepPoint, String> text) {
    public static final Axis BUS = ofWords("bus", null, SweepPoint::label);
    public static final Axis P_FAST = of(Setting.P_FAST, List.of());

    /** The size of a bus. It takes the place of {@link #BUS} where the buses {@link #areSizes}. */
    public static final Axis NODES =
            ofNumbers("nodes", "", point -> point.topology().nodes().size());

    public static final Axis DEADLINE =
            ofNumbers("deadline", "ns", point -> point.deadline().orElseThrow().nanos());

    private static final Pattern SIZED_SHAPE = Pattern.compile("([a-z]+(?:-[a-z]+)?):\\d+(@-?\\d+)?");

    private static Axis ofWords(String name, @Nullable Setting<?> setting, Function<SweepPoint, String> text) {
        return new Axis(name, setting, Optional.empty(), point -> Double.NaN, text);
    }

    private static Axis ofNumbers(String name, String unit, ToDoubleFunction<SweepPoint> number) {
        return new Axis(name, null, Optional.of(unit), number, point -> Numbers.number(number.applyAsDouble(point)));
    }

    static Axis of(NodeAssignment assignment, List<Setting.Value<?>> values) {
        return of(assignment.name(), assignment.setting(), values, point -> assignment.in(point.topology()));
    }

    static Axis of(Setting<?> setting, List<Setting.Value<?>> values) {
        return of(setting.name(), setting, values, SweepPoint::settings);
    }

    /** Ranges have no order, so an axis with one among its values is not numeric. */
    private static Axis of(
            String name,
            Setting<?> setting,
            List<Setting.Value<?>> values,
            Function<SweepPoint, SettingHolder<?>> holder) {
        Function<SweepPoint, Setting.Value<?>> value =
                point -> holder.apply(point).value(setting).orElseThrow();
        if (values.stream().anyMatch(Setting.Value::isRange))
            return ofWords(name, setting, value.andThen(range -> range.value().toString()));
        ToDoubleFunction<SweepPoint> number = point ->
                value.apply(point).number().map(BigDecimal::doubleValue).orElse(Double.NaN);
        return new Axis(name, setting, setting.unit(), number, value.andThen(Axis::figure));
    }

    /** Timers count whole ticks, so their fractions of a nanosecond say nothing. */
    private static String figure(Setting.Value<?> value) {
        if (value.number().isEmpty()) return value.text();
        double figure = value.number().get().doubleValue();
        return value.setting().isTimer() ? Numbers.fixed(figure, 0) : Numbers.number(figure);
    }

    public boolean numeric() {
        return unit.isPresent();
    }

    /** The point's value in nanoseconds or metres, or as a pure number; NaN unless the axis is numeric. */
    public double number(SweepPoint point) {
        return number.applyAsDouble(point);
    }

    public String title() {
        return unit.orElse("").isEmpty() ? name : name + " (" + unit.orElseThrow() + ")";
    }

    public String text(SweepPoint point) {
        return text.apply(point);
    }

    /** Such as "cable 30 m". */
    public String phrase(SweepPoint point) {
        if (equals(NODES)) return Words.count(point.topology().nodes().size(), "node");
        return (name + " " + text(point) + " " + unit.orElse("")).stripTrailing();
    }

    /** Whether it is the chance of the short wait, of the bus or of one node. */
    public boolean isCoin() {
        return setting == Setting.P_FAST;
    }

    public boolean isBackoff() {
        return setting == Setting.BACKOFF;
    }

    /** Whether every bus is a shape with a size, and some shape comes in several sizes. */
    public static boolean areSizes(List<SweepPoint> points) {
        Map<String, SweepPoint> buses = new HashMap<>();
        points.forEach(point -> buses.putIfAbsent(point.label(), point));
        int shapes = Lists.grouped(buses.values(), Axis::shape).size();
        int sizes = Lists.grouped(buses.values(), point -> shape(point) + ":" + NODES.text(point))
                .size();
        return buses.keySet().stream().allMatch(SIZED_SHAPE.asMatchPredicate())
                && shapes < sizes
                && sizes == buses.size();
    }

    private static String shape(SweepPoint point) {
        return SIZED_SHAPE.matcher(point.label()).replaceFirst("$1:N$2");
    }

    /** The buses of some points, in words. */
    public static String buses(List<SweepPoint> points) {
        return Words.list(points.stream().map(SweepPoint::label).distinct().toList());
    }

    /** Which of some axes have several values. */
    public static List<Axis> varying(List<Axis> axes, List<SweepPoint> points) {
        return axes.stream()
                .filter(axis -> Lists.common(points, axis::text).isEmpty())
                .toList();
    }

    /** Names a point by its bus and by the given axes. */
    public static String describe(SweepPoint point, List<Axis> axes) {
        return describe(point, axes, List.of());
    }

    /** Names the line or plane through a point that runs along some axes. Along {@link #NODES}, a bus is its shape. */
    public static String describe(SweepPoint point, List<Axis> axes, List<Axis> along) {
        StringJoiner words = new StringJoiner(", ").add(along.contains(NODES) ? shape(point) : point.label());
        for (Axis axis : axes) {
            if (!axis.equals(BUS) && !along.contains(axis)) words.add(axis.phrase(point));
        }
        return words.toString();
    }
}
