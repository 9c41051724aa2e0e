package treeid.phy.bus.internal;

import static treeid.phy.InputException.quote;
import static treeid.phy.bus.internal.ValueType.BACKOFF;
import static treeid.phy.bus.internal.ValueType.EDITION;
import static treeid.phy.bus.internal.ValueType.FLAG;
import static treeid.phy.bus.internal.ValueType.LENGTH;
import static treeid.phy.bus.internal.ValueType.NAME;
import static treeid.phy.bus.internal.ValueType.PROBABILITY;
import static treeid.phy.bus.internal.ValueType.TIME;
import static treeid.phy.bus.internal.ValueType.upTo;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import treeid.phy.InputException;
import treeid.phy.Time;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Chip;
import treeid.phy.bus.Node;
import treeid.phy.bus.Software;
import treeid.phy.internal.Words;

/**
 * Declares every setting, once. Bus files, options, {@code --set}, captures, the chunks of a cluster and the digests of
 * checkpoints all read and write settings through these tables.
 */
public final class Attributes {
    private static final Node PLAIN_NODE = Node.named("").build();
    private static final BusSettings PLAIN_BUS = BusSettings.defaults();
    private static final ValueType<Integer> SYNC_TICKS = upTo(BusSettings.MAX_SYNC_TICKS);

    public static final List<Attribute<Node, Node.Builder>> OF_NODES = List.of(
            node("force_root", FLAG, Node::forceRoot, Node.Builder::forceRoot),
            optional("p_fast", PROBABILITY, node -> boxed(node.pFast()), Node.Builder::pFast),
            optional("force_root_timeout", TIME, Node::forceRootTimeout, Node.Builder::forceRootTimeout),
            node("initiator", FLAG, Node::initiator, Node.Builder::initiator),
            optional("edition", EDITION, Node::edition, Node.Builder::edition),
            optional("fast", TIME, Node::fast, Node.Builder::fast),
            optional("slow", TIME, Node::slow, Node.Builder::slow),
            optional("backoff", BACKOFF, Node::backoff, Node.Builder::backoff),
            optional("config_timeout", TIME, Node::configTimeout, Node.Builder::configTimeout),
            optional(
                    "sync_ticks",
                    SYNC_TICKS,
                    node -> node.syncTicks().stream().boxed().findAny(),
                    Node.Builder::syncTicks),
            optional("ppm", ValueType.PPM, node -> boxed(node.ppm()), Node.Builder::ppm),
            optional("phase", TIME, Node::phase, Node.Builder::phase),
            chip("speed", ValueType.SPEED, Chip::speed, Chip::withSpeed),
            chip("link", FLAG, Chip::link, Chip::withLink),
            chip("contender", FLAG, Chip::contender, Chip::withContender),
            chip("power_class", upTo(7), Chip::powerClass, Chip::withPowerClass),
            chip("gap_count", upTo(Chip.MAX_GAP_COUNT), Chip::gapCount, Chip::withGapCount),
            chip("delay_code", upTo(3), Chip::delayCode, Chip::withDelayCode),
            chip("ports", upTo(Chip.MAX_PORTS), Chip::ports, Chip::withPorts),
            chip("absent_ports", ValueType.PORT_SET, Chip::absentPorts, Chip::withAbsentPorts),
            node("counts_doubled_reset", FLAG, Node::countsDoubledReset, Node.Builder::countsDoubledReset),
            software("at", ValueType.ACTIONS, Software::actions, Software::withActions),
            software(
                    "manager",
                    ValueType.choice(Software.Manager.values(), Words::word),
                    Software::manager,
                    Software::withManager),
            software(
                    "repair",
                    ValueType.choice(Software.Repair.values(), Words::word),
                    Software::repair,
                    Software::withRepair),
            software("cycle_master", FLAG, Software::cycleMaster, Software::withCycleMaster));

    public static final List<Attribute<Cable, Cable.Builder>> OF_CABLES = List.of(
            // A cable keeps only its delay, so its length is never written.
            optional("length", LENGTH, cable -> Optional.empty(), Cable.Builder::length),
            optional("delay", TIME, Cable::delay, Cable.Builder::delay),
            optional("plug_at", TIME, Cable::plugAt, Cable.Builder::plugAt),
            optional("unplug_at", TIME, Cable::unplugAt, Cable.Builder::unplugAt));

    public static final List<Attribute<BusSettings, BusSettings.Builder>> OF_BUS = List.of(
            bus("p_fast", PROBABILITY, BusSettings::pFast, BusSettings.Builder::pFast),
            bus("edition", EDITION, BusSettings::edition, BusSettings.Builder::edition),
            bus("cable", LENGTH, BusSettings::cable, BusSettings.Builder::cable),
            optional("fast", TIME, BusSettings::fast, BusSettings.Builder::fast),
            optional("slow", TIME, BusSettings::slow, BusSettings.Builder::slow),
            bus("backoff", BACKOFF, BusSettings::backoff, BusSettings.Builder::backoff),
            bus(
                    "config_timeout",
                    TIME,
                    bus -> Time.ofTicks(bus.configTimeoutTicks()),
                    BusSettings.Builder::configTimeout),
            bus(
                    "force_root_timeout",
                    TIME,
                    bus -> Time.ofTicks(bus.forceRootTimeoutTicks()),
                    BusSettings.Builder::forceRootTimeout),
            bus(
                    "clocks",
                    ValueType.choice(BusSettings.Clocks.values(), Words::word),
                    BusSettings::clocks,
                    BusSettings.Builder::clocks),
            bus(
                    "waits",
                    ValueType.choice(BusSettings.Waits.values(), Words::word),
                    BusSettings::waits,
                    BusSettings.Builder::waits),
            bus("sync_ticks", SYNC_TICKS, BusSettings::syncTicks, BusSettings.Builder::syncTicks),
            bus("time_limit", TIME, BusSettings::timeLimit, BusSettings.Builder::timeLimit),
            bus(
                    "engine",
                    ValueType.choice(BusSettings.Stepping.values(), Words::word),
                    BusSettings::stepping,
                    BusSettings.Builder::stepping),
            names("force_root", BusSettings::forceRoots, BusSettings.Builder::forceRoots),
            names("initiator", BusSettings::initiators, BusSettings.Builder::initiators));

    private Attributes() {}

    /** The attribute of a table with this name, which may be spelled as an option is. */
    public static <T, B> Attribute<T, B> named(String name, List<Attribute<T, B>> table) {
        String plain = name.replaceFirst("^--", "").replace('-', '_');
        for (Attribute<T, B> attribute : table) {
            if (attribute.name().equals(plain)) return attribute;
        }
        List<String> names = table.stream().map(Attribute::name).toList();
        String hint = Words.suggestion(plain, names);
        throw new InputException(quote(name) + " is not an attribute"
                + (hint.isEmpty() ? "; they are " + String.join(", ", names) : hint));
    }

    /** Each attribute's name with its text, for the settings in which the holder differs from the default. */
    public static <T, B> List<Map.Entry<String, String>> stated(T holder, List<Attribute<T, B>> table) {
        List<Map.Entry<String, String>> stated = new ArrayList<>();
        for (Attribute<T, B> attribute : table) {
            for (String text : attribute.stated(holder)) stated.add(Map.entry(attribute.name(), text));
        }
        return stated;
    }

    /** The command-line words that give these settings again. */
    public static List<String> options(BusSettings settings) {
        return OF_BUS.stream()
                .flatMap(attribute ->
                        attribute.stated(settings).stream().flatMap(text -> Stream.of(attribute.option(), text)))
                .toList();
    }

    private static <T, B, V> Attribute<T, B> optional(
            String name, ValueType<V> type, Function<T, Optional<V>> getter, BiConsumer<B, V> setter) {
        return new Attribute<>(
                name, type, holder -> getter.apply(holder).map(List::of).orElse(List.of()), setter, null);
    }

    private static <V> Attribute<Node, Node.Builder> node(
            String name, ValueType<V> type, Function<Node, V> getter, BiConsumer<Node.Builder, V> setter) {
        return new Attribute<>(name, type, node -> List.of(getter.apply(node)), setter, PLAIN_NODE);
    }

    private static <V> Attribute<Node, Node.Builder> chip(
            String name, ValueType<V> type, Function<Chip, V> getter, BiFunction<Chip, V, Chip> setter) {
        return node(
                name,
                type,
                node -> getter.apply(node.chip()),
                (node, value) -> node.changeChip(chip -> setter.apply(chip, value)));
    }

    private static <V> Attribute<Node, Node.Builder> software(
            String name, ValueType<V> type, Function<Software, V> getter, BiFunction<Software, V, Software> setter) {
        return node(
                name,
                type,
                node -> getter.apply(node.software()),
                (node, value) -> node.changeSoftware(software -> setter.apply(software, value)));
    }

    private static <V> Attribute<BusSettings, BusSettings.Builder> bus(
            String name,
            ValueType<V> type,
            Function<BusSettings, V> getter,
            BiConsumer<BusSettings.Builder, V> setter) {
        return new Attribute<>(name, type, bus -> List.of(getter.apply(bus)), setter, PLAIN_BUS);
    }

    /** A repeatable option: each value adds a node to a list. */
    private static Attribute<BusSettings, BusSettings.Builder> names(
            String name,
            Function<BusSettings, List<String>> getter,
            BiConsumer<BusSettings.Builder, List<String>> setter) {
        return new Attribute<>(
                name,
                NAME,
                getter,
                (bus, node) -> setter.accept(
                        bus,
                        Stream.concat(getter.apply(bus.build()).stream(), Stream.of(node))
                                .toList()),
                null);
    }

    private static Optional<Double> boxed(OptionalDouble value) {
        return value.stream().boxed().findAny();
    }

    /** Sets attributes from their names and texts, as {@link #stated} gives them. */
    public static <T, B> B set(B builder, List<Map.Entry<String, String>> stated, List<Attribute<T, B>> table) {
        for (Map.Entry<String, String> entry : stated)
            named(entry.getKey(), table).read(entry.getValue()).setter().accept(builder);
        return builder;
    }
}
