package treeid.phy.bus;

import static treeid.phy.bus.ValueType.FLAG;
import static treeid.phy.bus.ValueType.NODE_NAMES;
import static treeid.phy.bus.ValueType.TIME;
import static treeid.phy.bus.ValueType.TIMER;
import static treeid.phy.bus.ValueType.choice;
import static treeid.phy.bus.ValueType.upTo;
import static treeid.support.InputException.quote;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import treeid.phy.Edition;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.Timers;
import treeid.phy.ValueRange;
import treeid.support.InputException;
import treeid.support.Words;

/**
 * One setting of a bus, a node or a cable. Its option, attribute, help, default, axis, column, digest and encoding for a
 * cluster all follow from its declaration here.
 *
 * <pre>{@code BusSettings.defaults().with(Setting.P_FAST, 0.6).with(Setting.CABLE, Length.parse("2m"))}</pre>
 */
public final class Setting<V> {
    /** What can state a setting. If both a bus and its node do, the node's value holds. */
    public enum Scope {
        BUS,
        NODE,
        CABLE
    }

    private static final List<Setting<?>> DECLARED = new ArrayList<>();

    public static final Setting<Double> P_FAST = ofBusOrNode(
            "p_fast",
            ValueType.PROBABILITY,
            0.5,
            "the chance of the short wait, 0 to 1; a node's own p_fast overrides it");
    public static final Setting<Edition> EDITION = ofBusOrNode(
            "edition",
            choice(Edition.values(), Edition::label),
            Edition.IEEE_1394A,
            "whose contention waits and port limit apply");
    public static final Setting<BusSettings.Start> START =
            choiceOfBus("start", BusSettings.Start.ANY, "any one node starts the reset, or all at once");
    public static final Setting<ValueRange<Length>> CABLE = ofBus(
            "cable",
            ValueType.LENGTHS,
            ValueRange.of(Length.parse("0.5m"), Length.STANDARD),
            "for cables that state none");
    public static final Setting<ValueRange<Time>> FAST = ofBusOrNode(
            "fast", ValueType.WAIT, null, "the short wait, rounded to ticks (nominally 814ns; 244ns in 1995)");
    public static final Setting<ValueRange<Time>> SLOW = ofBusOrNode(
            "slow", ValueType.WAIT, null, "the long wait, rounded to ticks (nominally 1628ns; 590ns in 1995)");
    public static final Setting<BackoffRule> BACKOFF = ofBusOrNode(
            "backoff",
            ValueType.BACKOFF,
            BackoffRule.STANDARD,
            "other waits, as in 814ns/1221ns/1628ns or 814ns@0.6/1628ns@0.4, or a .java file that implements Backoff");
    public static final Setting<Time> CONFIG_TIMEOUT = ofBusOrNode(
            "config_timeout", TIMER, Time.ofTicks(Timers.CONFIG_TIMEOUT), "the time in T0 that means a loop");
    public static final Setting<Time> FORCE_ROOT_TIMEOUT = ofBusOrNode(
            "force_root_timeout", TIMER, Time.ofTicks(Timers.FORCE_ROOT_TIMEOUT), "how long force_root holds back");
    public static final Setting<BusSettings.Clocks> CLOCKS =
            choiceOfBus("clocks", BusSettings.Clocks.FREE, "free clocks differ in phase and by up to 100 ppm");
    public static final Setting<BusSettings.Waits> WAITS =
            choiceOfBus("waits", BusSettings.Waits.SPREAD, "spread draws each chip's waits from the legal range");
    public static final Setting<Integer> SYNC_TICKS =
            ofBusOrNode("sync_ticks", upTo(1000), 2, "ticks from sampling a change to seeing it");
    public static final Setting<Time> TIME_LIMIT =
            ofBus("time_limit", TIME, Time.ofNanos(10_000_000), "the bus time after which a trial has failed");
    public static final Setting<BusSettings.Stepping> ENGINE =
            choiceOfBus("engine", BusSettings.Stepping.SKIPPING, "both give the same result");

    /** These nodes get {@link #FORCE_ROOT}, beside those that state it. */
    public static final Setting<List<String>> FORCE_ROOTS =
            ofBus("force_root", NODE_NAMES, List.of(), "set a node's force_root");

    /** These nodes start the reset, in place of those that state {@link #INITIATOR}. */
    public static final Setting<List<String>> INITIATORS =
            ofBus("initiator", NODE_NAMES, List.of(), "start the reset here");

    public static final Setting<Boolean> FORCE_ROOT = ofNode("force_root", FLAG, false);
    public static final Setting<Boolean> INITIATOR = ofNode("initiator", FLAG, false);

    /** The fixed error of a clock's frequency, in parts per million. A positive one is a fast clock. */
    public static final Setting<Double> PPM = ofNode("ppm", ValueType.PPM, null);

    /** The fixed time of a clock's first edge. */
    public static final Setting<Time> PHASE = ofNode("phase", ValueType.PHASE, null);

    // What a node says of itself in self-ID; Chip explains each.
    public static final Setting<Chip.Speed> SPEED = ofNode("speed", ValueType.SPEED, Chip.Speed.S400);
    public static final Setting<Boolean> LINK = ofNode("link", FLAG, true);
    public static final Setting<Boolean> CONTENDER = ofNode("contender", FLAG, false);
    public static final Setting<Integer> POWER_CLASS = ofNode("power_class", upTo(7), 0);
    public static final Setting<Integer> GAP_COUNT = ofNode("gap_count", upTo(Chip.MAX_GAP_COUNT), Chip.MAX_GAP_COUNT);
    public static final Setting<Integer> DELAY_CODE = ofNode("delay_code", upTo(3), 0);
    public static final Setting<Integer> PORTS = ofNode("ports", upTo(Chip.MAX_PORTS), 0);
    public static final Setting<Integer> ABSENT_PORTS = ofNode("absent_ports", ValueType.PORT_SET, 0);

    /** Whether a PHY takes the second half of a doubled reset for a further reset, and so forgets its gap count. */
    public static final Setting<Boolean> COUNTS_DOUBLED_RESET = ofNode("counts_doubled_reset", FLAG, false);

    /** What a node's software does, in the order of the moments. */
    public static final Setting<List<Action>> AT = ofNode("at", ValueType.ACTIONS, List.of());

    public static final Setting<Manager> MANAGER = ofNode("manager", choice(Manager.values()), Manager.NONE);
    public static final Setting<Manager.Repair> REPAIR =
            ofNode("repair", choice(Manager.Repair.values()), Manager.Repair.LONG);

    /** Whether a manager may leave a node as root. A real one reads that from the node's configuration ROM. */
    public static final Setting<Boolean> CYCLE_MASTER = ofNode("cycle_master", FLAG, true);

    public static final Setting<ValueRange<Length>> LENGTH = ofCable("length", ValueType.LENGTHS);
    public static final Setting<Time> DELAY = ofCable("delay", ValueType.CABLE_DELAY);

    /** When a cable is plugged in. Until then it is out, unless it is unplugged earlier. */
    public static final Setting<Time> PLUG_AT = ofCable("plug_at", TIME);

    public static final Setting<Time> UNPLUG_AT = ofCable("unplug_at", TIME);

    /** A setting with a value, which has been checked, and rounded to ticks if it is a timer's. */
    public record Value<V>(Setting<V> setting, V value) {
        public Value {
            value = setting.type.check().apply(value);
        }

        /** The form that {@link Setting#read(String)} reads back. */
        public String text() {
            return setting.type.format().apply(value);
        }

        /** The form that {@link Setting#read(List)} reads back: for a list of nodes, each name. */
        public List<String> texts() {
            return setting.repeatable()
                    ? ((List<?>) value).stream().map(String::valueOf).toList()
                    : List.of(text());
        }

        /** Whether it is a range of several values. */
        public boolean isRange() {
            return value instanceof ValueRange.Between<?>;
        }

        /** The value in the setting's {@link Setting#unit}, if it is a number. Of a range, it is the greatest. */
        public Optional<BigDecimal> number() {
            return setting.type.scale().map(scale -> scale.toNumber().apply(value));
        }
    }

    /** Its place among the declarations, which is the order in which settings are written. */
    final int index = DECLARED.size();

    private final String name;
    private final ValueType<V> type;
    private final Optional<V> usual;
    private final String help;
    private final Set<Scope> scopes;

    private Setting(String name, ValueType<V> type, @Nullable V usual, String help, Scope... scopes) {
        this.name = name;
        this.type = type;
        this.usual = Optional.ofNullable(usual);
        this.help = help;
        this.scopes = Set.of(scopes);
        DECLARED.add(this);
    }

    private static <V> Setting<V> ofBus(String name, ValueType<V> type, V usual, String help) {
        return new Setting<>(name, type, usual, help, Scope.BUS);
    }

    private static <V extends Enum<V>> Setting<V> choiceOfBus(String name, V usual, String help) {
        return ofBus(name, choice(usual.getDeclaringClass().getEnumConstants()), usual, help);
    }

    private static <V> Setting<V> ofBusOrNode(String name, ValueType<V> type, @Nullable V usual, String help) {
        return new Setting<>(name, type, usual, help, Scope.BUS, Scope.NODE);
    }

    private static <V> Setting<V> ofNode(String name, ValueType<V> type, @Nullable V usual) {
        return new Setting<>(name, type, usual, "", Scope.NODE);
    }

    private static <V> Setting<V> ofCable(String name, ValueType<V> type) {
        return new Setting<>(name, type, null, "", Scope.CABLE);
    }

    public static List<Setting<?>> all(Scope scope) {
        return DECLARED.stream().filter(setting -> setting.belongsTo(scope)).toList();
    }

    /** The setting with this name, in which hyphens may stand for underscores. */
    public static Setting<?> named(String name, Scope scope) {
        String plain = name.replace('-', '_');
        List<String> names = all(scope).stream().map(Setting::name).toList();
        if (names.contains(plain)) return all(scope).get(names.indexOf(plain));
        String hint = Words.suggestion(plain, names);
        throw new InputException(quote(name) + " is not an attribute"
                + (hint.isEmpty() ? "; they are " + String.join(", ", names) : hint));
    }

    /** As in a bus file, such as {@code sync_ticks}. */
    public String name() {
        return name;
    }

    public boolean belongsTo(Scope scope) {
        return scopes.contains(scope);
    }

    /** Whether it is a list of nodes, which is given one name at a time. */
    public boolean repeatable() {
        return type.hint().equals(NODE_NAMES.hint());
    }

    /** False if it changes only the speed. Such a setting is in no column, digest or command that repeats a trial. */
    public boolean decidesResults() {
        return !equals(ENGINE);
    }

    /** Whether its values are rounded to ticks. */
    public boolean isTimer() {
        return type.check().equals(TIMER.check()) || type.check().equals(ValueType.WAIT.check());
    }

    /** Present if its values are numbers: {@code ns}, {@code m}, or empty for pure numbers. */
    public Optional<String> unit() {
        return type.scale().map(ValueType.Scale::unit);
    }

    /** Its name in CSV and JSON, such as {@code cable_m}. */
    public String column() {
        return name
                + unit().filter(unit -> !unit.isEmpty()).map(unit -> "_" + unit).orElse("");
    }

    /** What stands for its value in the help, such as {@code TIME} or {@code free|locked}. */
    public String valueHint() {
        return type.hint();
    }

    /** What a setting of the bus does, with its default. */
    public String help() {
        if (usual.isEmpty() || repeatable()) return help;
        String shown = usual.get() instanceof Time time
                ? time.toString().replace(" ", "")
                : of(usual.get()).text();
        return help + " (" + shown + ")";
    }

    public Optional<V> defaultValue() {
        return usual;
    }

    public Value<V> of(V value) {
        return new Value<>(this, value);
    }

    public Value<V> read(String text) {
        return of(type.parser().apply(text));
    }

    /** Reads all that was given for it, of which the last counts unless it is {@link #repeatable}. */
    @SuppressWarnings("unchecked") // The value of a repeatable setting is a list of names.
    public Value<V> read(List<String> texts) {
        return repeatable() ? of((V) texts) : read(texts.get(texts.size() - 1));
    }

    /** Reads a list, in which numbers may be series {@code FIRST:LAST:STEP}. Values that round to the same are one. */
    public List<Value<?>> readSeries(String text) {
        Map<String, Value<?>> byText = new LinkedHashMap<>();
        type.series(text).stream().map(this::of).forEach(value -> byText.putIfAbsent(value.text(), value));
        return List.copyOf(byText.values());
    }

    @Override
    public String toString() {
        return name;
    }
}
