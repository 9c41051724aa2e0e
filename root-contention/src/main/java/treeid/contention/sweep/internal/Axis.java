package treeid.contention.sweep.internal;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import treeid.contention.sweep.SweepPoint;
import treeid.phy.Time;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.internal.Attribute;
import treeid.phy.bus.internal.Attributes;
import treeid.phy.bus.internal.NodeAssignment;
import treeid.phy.internal.Numbers;
import treeid.phy.internal.Words;

/** One way in which the points of a grid can differ. */
public final class Axis {
    public static final Axis BUS = new Axis("bus", Optional.empty(), point -> Optional.empty(), SweepPoint::label);
    public static final Axis EDITION = ofSettings("edition");
    public static final Axis CABLE = ofSettings("cable");
    public static final Axis FAST = ofWait("fast", BusSettings::fastTicks);
    public static final Axis SLOW = ofWait("slow", BusSettings::slowTicks);
    public static final Axis BACKOFF = ofSettings("backoff");
    public static final Axis P_FAST = ofSettings("p_fast");

    /** The size of a bus. It takes the place of {@link #BUS} where the buses {@link #areSizes}. */
    public static final Axis NODES = new Axis(
            "nodes",
            Optional.of(""),
            point -> Optional.of(BigDecimal.valueOf(point.topology().nodes().size())),
            point -> String.valueOf(point.topology().nodes().size()));

    private static final Pattern SIZED_SHAPE = Pattern.compile("([a-z]+(?:-[a-z]+)?):\\d+(@-?\\d+)?");

    private final String name;
    private final Optional<String> unit;
    private final Function<SweepPoint, Optional<BigDecimal>> number;
    private final Function<SweepPoint, String> text;

    private Axis(
            String name,
            Optional<String> unit,
            Function<SweepPoint, Optional<BigDecimal>> number,
            Function<SweepPoint, String> text) {
        this.name = name;
        this.unit = unit;
        this.number = number;
        this.text = text;
    }

    static Axis of(NodeAssignment assignment) {
        return of(assignment.name(), assignment.attribute(), point -> assignment.in(point.topology()));
    }

    private static Axis ofSettings(String name) {
        return of(name, Attributes.named(name, Attributes.OF_BUS), SweepPoint::settings);
    }

    /** A wait that is not set has the edition's value. */
    private static Axis ofWait(String name, ToIntFunction<BusSettings> ticks) {
        return of(
                name,
                Attributes.named("fast", Attributes.OF_BUS),
                point -> BusSettings.builder()
                        .fast(Time.ofTicks(ticks.applyAsInt(point.settings())))
                        .build());
    }

    private static <T> Axis of(String name, Attribute<T, ?> attribute, Function<SweepPoint, T> holder) {
        Function<SweepPoint, Optional<BigDecimal>> number = holder.andThen(attribute::number);
        // Timers count whole ticks, so their fractions of a nanosecond say nothing.
        boolean timer =
                attribute.unit().equals(Optional.of("ns")) && !attribute.name().equals("phase");
        return new Axis(
                name,
                attribute.unit(),
                number,
                point -> number.apply(point)
                        .map(value ->
                                timer ? Numbers.fixed(value.doubleValue(), 0) : Numbers.number(value.doubleValue()))
                        .orElseGet(() -> attribute.text(holder.apply(point))));
    }

    /** Such as {@code cable} or {@code n0.p_fast}. */
    public String name() {
        return name;
    }

    public boolean numeric() {
        return unit.isPresent();
    }

    /** The point's value in nanoseconds or metres, or as a pure number; NaN unless the axis is numeric. */
    public double number(SweepPoint point) {
        return number.apply(point).map(BigDecimal::doubleValue).orElse(Double.NaN);
    }

    public String title() {
        return name
                + unit.filter(word -> !word.isEmpty())
                        .map(word -> " (" + word + ")")
                        .orElse("");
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
        return equals(P_FAST) || name.endsWith("." + P_FAST.name);
    }

    public boolean isBackoff() {
        return equals(BACKOFF) || name.endsWith("." + BACKOFF.name);
    }

    /** Whether every bus is a shape with a size, and some shape comes in several sizes. */
    public static boolean areSizes(List<SweepPoint> points) {
        Map<String, SweepPoint> buses = new HashMap<>();
        points.forEach(point -> buses.putIfAbsent(point.label(), point));
        return buses.keySet().stream().allMatch(SIZED_SHAPE.asMatchPredicate())
                && buses.values().stream().map(Axis::shape).distinct().count() < buses.size()
                && buses.values().stream()
                                .map(point -> shape(point) + ":" + NODES.text(point))
                                .distinct()
                                .count()
                        == buses.size();
    }

    private static String shape(SweepPoint point) {
        return SIZED_SHAPE.matcher(point.label()).replaceFirst("$1:N$2");
    }

    /** Which of some axes have several values. Waits that merely follow the edition do not count. */
    public static List<Axis> varying(List<Axis> axes, List<SweepPoint> points) {
        return axes.stream()
                .filter(axis -> {
                    Map<String, String> seen = new HashMap<>();
                    return points.stream().anyMatch(point -> {
                        String within = axis.equals(FAST) || axis.equals(SLOW) ? EDITION.text(point) : "";
                        return !seen.computeIfAbsent(within, key -> axis.text(point))
                                .equals(axis.text(point));
                    });
                })
                .toList();
    }

    /** Names a point by its bus and by the given axes. */
    public static String describe(SweepPoint point, List<Axis> axes) {
        return describe(point, axes, List.of());
    }

    /** Names the line or plane through a point that runs along some axes. Along {@link #NODES}, a bus is its shape. */
    public static String describe(SweepPoint point, List<Axis> axes, List<Axis> along) {
        return (along.contains(NODES) ? shape(point) : point.label())
                + axes.stream()
                        .filter(axis -> !axis.equals(BUS) && !along.contains(axis))
                        .map(axis -> ", " + axis.phrase(point))
                        .collect(joining());
    }
}
