package treeid.phy.bus;

import java.util.Optional;
import java.util.OptionalDouble;
import treeid.phy.Edition;
import treeid.phy.TickRange;
import treeid.phy.Time;

/** How one node of a bus is set up: all that its PHY is told. It says nothing of the node's neighbours. */
public final class NodeSettings {
    private final int index;
    private final Node node;
    private final BusSettings bus;
    private final int portCount;
    private final boolean forceRoot;
    private final boolean initiator;

    NodeSettings(int index, Node node, BusSettings bus, int portCount, boolean forceRoot, boolean initiator) {
        this.index = index;
        this.node = node;
        this.bus = bus;
        this.portCount = portCount;
        this.forceRoot = forceRoot;
        this.initiator = initiator;
    }

    public int index() {
        return index;
    }

    public String name() {
        return node.name();
    }

    /** One more than the highest port in use. */
    public int portCount() {
        return portCount;
    }

    public boolean forceRoot() {
        return forceRoot;
    }

    /** Whether the node enters R0 at its first edge, without waiting to sense a reset. */
    public boolean initiator() {
        return initiator;
    }

    /** A manager turns its own link on, and contends to be resource manager. */
    public Chip chip() {
        return node.software().manager() == Software.Manager.NONE
                ? node.chip()
                : node.chip().withLink(true).withContender(true);
    }

    public Software software() {
        return node.software();
    }

    /** See {@link Node#countsDoubledReset}. */
    public boolean countsDoubledReset() {
        return node.countsDoubledReset();
    }

    public Edition edition() {
        return node.edition().orElse(bus.edition());
    }

    public BackoffRule backoff() {
        return node.backoff().orElse(bus.backoff());
    }

    /**
     * Whether {@link #pFast}, {@link #fastRange} and {@link #slowRange} say all there is to say about its back-off, as
     * they do for the standard rule and for a set of one or two waits.
     */
    public boolean hasTwoWaitBackoff() {
        return backoff() instanceof BackoffRule.Waits rule
                ? rule.waits().size() <= 2
                : backoff() instanceof BackoffRule.Standard;
    }

    /** The chance of the short wait. With a set of waits, it is that of the shortest. */
    public double pFast() {
        return backoff() instanceof BackoffRule.Waits rule
                ? rule.chanceOfShortest(1)
                : node.pFast().orElse(bus.pFast());
    }

    /** The values that ROOT_CONTEND_FAST can take in a trial. With a set of waits, it is the shortest. */
    public TickRange fastRange() {
        if (backoff() instanceof BackoffRule.Waits rule)
            return exactly(rule.waits().get(0).ticks());
        return range(node.fast().or(bus::fast), edition().fastTicks(), edition().legalFast());
    }

    /** The values that ROOT_CONTEND_SLOW can take in a trial. With a set of waits, it is the longest. */
    public TickRange slowRange() {
        if (backoff() instanceof BackoffRule.Waits rule)
            return exactly(rule.waits().get(rule.waits().size() - 1).ticks());
        return range(node.slow().or(bus::slow), edition().slowTicks(), edition().legalSlow());
    }

    private TickRange range(Optional<Time> stated, int nominalTicks, TickRange legal) {
        if (stated.isPresent()) return exactly((int) stated.get().toTicks());
        return bus.waits() == BusSettings.Waits.SPREAD ? legal : exactly(nominalTicks);
    }

    private static TickRange exactly(int ticks) {
        return new TickRange(ticks, ticks);
    }

    public int configTimeoutTicks() {
        return node.configTimeout().map(BusSettings::timerTicks).orElse(bus.configTimeoutTicks());
    }

    public int forceRootTimeoutTicks() {
        return node.forceRootTimeout().map(BusSettings::timerTicks).orElse(bus.forceRootTimeoutTicks());
    }

    /** See {@link BusSettings#syncTicks}. */
    public int syncTicks() {
        return node.syncTicks().orElse(bus.syncTicks());
    }

    /** See {@link Node#ppm}. */
    public OptionalDouble ppm() {
        return node.ppm();
    }

    /** Its clock's period: as {@link #ppm} fixes it, or else the nominal one. */
    public Time period() {
        return new Time(Math.round(Time.TICK_FS / (1 + ppm().orElse(0) / 1e6)));
    }

    /** See {@link Node#phase}. */
    public Optional<Time> phase() {
        return node.phase();
    }
}
