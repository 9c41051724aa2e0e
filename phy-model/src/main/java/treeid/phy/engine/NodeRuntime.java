package treeid.phy.engine;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import treeid.phy.Packable;
import treeid.phy.Phy;
import treeid.phy.Ports;
import treeid.phy.TickRange;
import treeid.phy.Time;
import treeid.phy.TrialDraws;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Link;
import treeid.phy.bus.NodeSettings;
import treeid.phy.bus.Setting;
import treeid.support.SplitMix;

/** One node as an engine holds it: the PHY with its ports, its clock, its cables and its history. */
final class NodeRuntime extends Ports implements TrialDraws {

    /** Stands for a period or phase that each trial draws. */
    private static final int DRAWN = -1;

    /** Later edges lie beyond any time limit, and their times could overflow. */
    private static final long LAST_TICK = 1L << 37;

    private static final Phy.Sensitivity[] SENSITIVITIES = Phy.Sensitivity.values();

    /** Where a port's cable leads. */
    static final class Wire {
        final int port;
        final NodeRuntime peer;
        final int peerPort;

        /** Each trial sets it, if it is drawn. */
        long delayFs;

        Wire(Link link, NodeRuntime peer) {
            port = link.port();
            this.peer = peer;
            peerPort = link.peerPort();
            delayFs = link.delay().femtos();
        }
    }

    final int index;
    final Phy phy;
    final NodeHistory history;
    final int syncTicks;

    /** Filled by the skipping engine only. */
    final InputQueue inputs = new InputQueue();

    private final Engine engine;
    private final @Nullable Wire[] wires;
    private final TickRange fastRange;
    private final TickRange slowRange;
    private final int fixedPeriodFs;
    private final int fixedPhaseFs;
    private int cabledPorts;
    private long trialKey;
    private long periodFs;
    private long phaseFs;

    /** Each trial sets it before power-up, if it is drawn. */
    boolean initiator;

    /** The tick of the latest step. */
    long lastTick;

    /** The tick that the PHY last asked for. */
    long wakeTick;

    /** The next tick at which the engine runs the PHY. */
    long nextTick;

    /** Whether the PHY will act without a new input, other than by the state time-out. */
    boolean busy;

    /** Which inputs bring {@link #nextTick} forward. */
    Phy.Sensitivity sensitivity = Phy.Sensitivity.ANY_CHANGE;

    private boolean touched;
    private long version;
    private long versions;

    /** What the listener was last told. */
    @Nullable
    Snapshot shown;

    NodeRuntime(Engine engine, NodeSettings node, Phy phy) {
        this.engine = engine;
        this.phy = phy;
        history = new NodeHistory(this, phy);
        index = node.index();
        initiator = node.alwaysInitiates();
        syncTicks = node.syncTicks();
        fastRange = node.fastRange();
        slowRange = node.slowRange();
        wires = new Wire[node.portCount()];
        boolean free = node.get(Setting.CLOCKS) == BusSettings.Clocks.FREE;
        fixedPeriodFs = free && node.find(Setting.PPM).isEmpty()
                ? DRAWN
                : (int) node.period().femtos();
        fixedPhaseFs =
                node.find(Setting.PHASE).map(phase -> (int) phase.femtos()).orElse(free ? DRAWN : 0);
    }

    void attach(Link link, NodeRuntime peer) {
        wires[link.port()] = new Wire(link, peer);
        cabledPorts |= 1 << link.port();
    }

    void powerUp(long key) {
        trialKey = key;
        periodFs = fixedPeriodFs;
        phaseFs = fixedPhaseFs;
        if (periodFs == DRAWN || phaseFs == DRAWN) {
            long bits = SplitMix.key(key, index, SplitMix.Purpose.CLOCK);
            if (periodFs == DRAWN)
                periodFs = shortestPeriodFs() + SplitMix.below((int) bits, 2 * Time.TICK_TOLERANCE_FS + 1);
            if (phaseFs == DRAWN) phaseFs = SplitMix.below((int) (bits >>> 32), (int) periodFs);
        }
        touch();
        clear(cabledPorts);
        inputs.clear();
        lastTick = wakeTick = nextTick = 0;
        busy = true;
        sensitivity = Phy.Sensitivity.ANY_CHANGE;
        history.clear();
        phy.powerUp(this);
    }

    /** To be called at every change. */
    void touch() {
        touched = true;
    }

    /** Names the node's present state: no other state of it has had this number. So a {@link SavedTrial} copies only what has changed. */
    long version() {
        if (touched) version = ++versions;
        touched = false;
        return version;
    }

    /** Saves or restores all that changes within a trial. */
    @SuppressWarnings("EnumOrdinal") // The words never outlive the process.
    void transfer(WordBuffer words) {
        version = words.transfer(version());
        lastTick = words.transfer(lastTick);
        wakeTick = words.transfer(wakeTick);
        nextTick = words.transfer(nextTick);
        sensitivity = SENSITIVITIES[(int) words.transfer(sensitivity.ordinal())];
        busy = words.transfer(busy ? 1 : 0) != 0;
        transferLines(words);
        inputs.transfer(words);
        history.transfer(words);
        if (words.restoring()) ((Packable) phy).unpack(lastTick, words);
        else ((Packable) phy).pack(lastTick, words);
    }

    /** The shortest period that any trial can give this clock. */
    long shortestPeriodFs() {
        return fixedPeriodFs == DRAWN ? Time.TICK_FS - Time.TICK_TOLERANCE_FS : fixedPeriodFs;
    }

    void setPlugged(int port, boolean plugged) {
        connect(port, plugged);
    }

    int portCount() {
        return wires.length;
    }

    /** The wire of the lowest of a set of connected ports. */
    Wire firstWire(int ports) {
        return requireNonNull(wires[Integer.numberOfTrailingZeros(ports)]);
    }

    long edgeFs(long tick) {
        return tick > LAST_TICK ? Long.MAX_VALUE : phaseFs + tick * periodFs;
    }

    /** The first edge strictly after a moment. */
    long tickAfter(long timeFs) {
        return (timeFs - phaseFs + periodFs) / periodFs;
    }

    /** The edge at which the state machine sees a change that reaches the port at a moment. */
    long seenTick(long arrivalFs) {
        return tickAfter(arrivalFs) + syncTicks;
    }

    int takeChangedPorts() {
        return takeChanged() & connected();
    }

    long signalOn(int port) {
        return signal(port);
    }

    boolean isWokenBy(long signal) {
        return sensitivity == Phy.Sensitivity.ANY_CHANGE
                || (sensitivity == Phy.Sensitivity.LOGIC_ONE && hasOne(signal));
    }

    void deliver(int port, long signal, long packet) {
        hear(port, signal, packet);
    }

    @Override
    public long horizonTick() {
        return engine.horizonTick(this);
    }

    @Override
    public int fastTicks() {
        return draw(fastRange, 0);
    }

    @Override
    public int slowTicks() {
        return draw(slowRange, 32);
    }

    private int draw(TickRange range, int shift) {
        if (range.size() == 1) return range.min();
        long bits = SplitMix.key(trialKey, index, SplitMix.Purpose.WAITS);
        return range.min() + SplitMix.below((int) (bits >>> shift), range.size());
    }

    @Override
    public boolean initiator() {
        return initiator;
    }

    @Override
    public long coinSeed() {
        return SplitMix.key(trialKey, index, SplitMix.Purpose.COINS);
    }
}
