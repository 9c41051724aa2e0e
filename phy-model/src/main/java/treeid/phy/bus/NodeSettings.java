package treeid.phy.bus;

import java.util.Optional;
import treeid.phy.Coin;
import treeid.phy.Edition;
import treeid.phy.TickRange;
import treeid.phy.Time;
import treeid.phy.ValueRange;

/**
 * How one node of a bus is set up: all that its PHY is told. It says nothing of the node's neighbours.
 *
 * @param portCount one more than the highest port in use
 * @param alwaysInitiates whether the node starts the first reset in every trial. A PHY asks {@link treeid.phy.TrialDraws#initiator} instead
 */
public record NodeSettings(
        int index, Node node, BusSettings bus, int portCount, boolean forceRoot, boolean alwaysInitiates) {

    public String name() {
        return node.name();
    }

    /** The node's own value, or else the bus's, or else the default. */
    public <V> V get(Setting<V> setting) {
        V own = node.own(setting);
        return own != null ? own : bus.get(setting);
    }

    /** The value that the node or its bus states, if either does. */
    public <V> Optional<V> find(Setting<V> setting) {
        Optional<V> own = node.find(setting);
        return own.isPresent() ? own : bus.find(setting);
    }

    /** Whether the node has a value of its own, whatever the bus's. */
    public boolean states(Setting<?> setting) {
        return node.own(setting) != null;
    }

    /** The same node in a bus that has the same ports, forced roots and initiators, and other values of the rest. */
    public NodeSettings in(Topology topology, BusSettings settings) {
        return new NodeSettings(index, topology.nodes().get(index), settings, portCount, forceRoot, alwaysInitiates);
    }

    /** A node that needs no bus to have these settings. */
    public Node standalone() {
        Node whole = node.with(Setting.FORCE_ROOT, forceRoot);
        for (Setting.Value<?> value : bus.stated()) {
            if (value.setting().belongsTo(Setting.Scope.NODE) && !states(value.setting())) whole = whole.with(value);
        }
        return bus.get(Setting.INITIATORS).isEmpty() ? whole : whole.with(Setting.INITIATOR, alwaysInitiates);
    }

    /** Whether its coin is the standard one, with the chance that the bus gives. */
    public boolean takesBusPFast() {
        return backoff() instanceof BackoffRule.Standard && !states(Setting.P_FAST);
    }

    public Chip chip() {
        return Chip.of(node);
    }

    public Edition edition() {
        return get(Setting.EDITION);
    }

    public BackoffRule backoff() {
        return get(Setting.BACKOFF);
    }

    /**
     * Whether {@link #pFast}, {@link #fastRange} and {@link #slowRange} say all there is to say about its back-off, as
     * they do for the standard rule and for a set of one or two waits.
     */
    public boolean hasTwoWaitBackoff() {
        if (backoff() instanceof BackoffRule.Waits rule) return rule.waits().size() <= 2;
        return backoff() instanceof BackoffRule.Standard;
    }

    /** The chance of the short wait. With a set of waits, it is that of the shortest. */
    public double pFast() {
        return backoff() instanceof BackoffRule.Waits rule ? rule.chanceOfShortest(1) : get(Setting.P_FAST);
    }

    /** The values that ROOT_CONTEND_FAST can take in a trial. With a set of waits, it is the shortest. */
    public TickRange fastRange() {
        if (backoff() instanceof BackoffRule.Waits rule)
            return exactly(rule.waits().get(0).ticks());
        return range(find(Setting.FAST), edition().fastTicks(), Coin.FAST);
    }

    /** The values that ROOT_CONTEND_SLOW can take in a trial. With a set of waits, it is the longest. */
    public TickRange slowRange() {
        if (backoff() instanceof BackoffRule.Waits rule)
            return exactly(rule.waits().get(rule.waits().size() - 1).ticks());
        return range(find(Setting.SLOW), edition().slowTicks(), Coin.SLOW);
    }

    private TickRange range(Optional<ValueRange<Time>> stated, int nominalTicks, Coin coin) {
        if (stated.isPresent())
            return new TickRange((int) stated.get().least().toTicks(), (int)
                    stated.get().greatest().toTicks());
        boolean spread = get(Setting.WAITS) == BusSettings.Waits.SPREAD;
        return spread ? edition().window(coin).ticks() : exactly(nominalTicks);
    }

    private static TickRange exactly(int ticks) {
        return new TickRange(ticks, ticks);
    }

    public int configTimeoutTicks() {
        return (int) get(Setting.CONFIG_TIMEOUT).toTicks();
    }

    public int forceRootTimeoutTicks() {
        return (int) get(Setting.FORCE_ROOT_TIMEOUT).toTicks();
    }

    /** The ticks from the edge that samples a change to the edge at which the state machine sees it. */
    public int syncTicks() {
        return get(Setting.SYNC_TICKS);
    }

    /** Its clock's period: as {@link Setting#PPM} fixes it, or else the nominal one. */
    public Time period() {
        return new Time(Math.round(Time.TICK_FS / (1 + find(Setting.PPM).orElse(0.0) / 1e6)));
    }
}
