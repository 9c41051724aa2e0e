package treeid.phy.engine;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.PortRole;
import treeid.phy.Ports;
import treeid.phy.TickRange;
import treeid.phy.Time;
import treeid.phy.TrialDraws;
import treeid.phy.bus.Link;
import treeid.phy.bus.NodeSettings;
import treeid.phy.internal.SplitMix;

/** One node as an engine holds it: the PHY with its ports, its clock, its cables and its history. */
final class NodeRuntime extends Ports implements TrialDraws, NodeHistory {
    /** 100 ppm of the nominal period. */
    static final int PERIOD_TOLERANCE_FS = (int) (Time.TICK_FS / 10_000);

    /** Where a port's cable leads. */
    record Wire(int port, NodeRuntime peer, int peerPort, long delayFs) {}

    final int index;
    final Phy phy;

    /** Filled by the skipping engine only. */
    final InputQueue inbox = new InputQueue();

    private final Engine engine;
    private final @Nullable Wire[] wires;
    private int cabled;

    private long trialKey;
    private long periodFs;
    private long phaseFs;

    /** The tick that the PHY last asked for. */
    long wakeTick;

    /** The next tick at which the engine runs the PHY. */
    long nextTick;

    /** Whether the PHY awaits a first test or a timer, other than the state time-out. */
    boolean busy;

    /** What the listener was last told. */
    @Nullable
    Snapshot shown;

    private boolean pastTreeIdentify;
    private int resets;
    private int contentions;
    private long firstT0Fs;
    private long firstT3Fs;
    private long lastT1Fs;
    private long lastS0Fs;

    NodeRuntime(Engine engine, NodeSettings node, Phy phy) {
        this.engine = engine;
        this.phy = phy;
        index = node.index();
        wires = new Wire[node.portCount()];
    }

    void plug(Link link, NodeRuntime peer) {
        wires[link.port()] =
                new Wire(link.port(), peer, link.peerPort(), link.delay().femtos());
        cabled |= 1 << link.port();
    }

    void powerUp(long key, boolean freeClock) {
        trialKey = key;
        periodFs = Time.TICK_FS;
        phaseFs = 0;
        if (freeClock) {
            long bits = SplitMix.key(key, index, SplitMix.Purpose.CLOCK);
            periodFs += SplitMix.below((int) bits, 2 * PERIOD_TOLERANCE_FS + 1) - PERIOD_TOLERANCE_FS;
            phaseFs = SplitMix.below((int) (bits >>> 32), (int) periodFs);
        }
        clear(cabled);
        wakeTick = nextTick = 0;
        busy = true;
        forgetHistory();
        phy.powerUp(this);
    }

    void forgetHistory() {
        pastTreeIdentify = false;
        resets = contentions = 0;
        firstT0Fs = firstT3Fs = lastT1Fs = lastS0Fs = NOT_YET;
    }

    void replug(int port, boolean plugged) {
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
        return tick > Engine.LAST_TICK ? Long.MAX_VALUE : phaseFs + tick * periodFs;
    }

    /** The first edge strictly after a moment. */
    long tickAfter(long timeFs) {
        return (timeFs - phaseFs + periodFs) / periodFs;
    }

    /** Records a transition, and returns by how much it changes the number of nodes that are past tree identify. */
    int entered(PhyState before, PhyState next, long timeFs) {
        if (next == PhyState.R0_RESET_START) {
            resets++;
        } else if (next == PhyState.T0_TREE_ID_START) {
            firstT0Fs = Math.min(firstT0Fs, timeFs);
        } else if (next == PhyState.T1_CHILD_HANDSHAKE) {
            lastT1Fs = timeFs;
        } else if (next == PhyState.T3_ROOT_CONTENTION) {
            contentions++;
            firstT3Fs = Math.min(firstT3Fs, timeFs);
        } else if (next == PhyState.A0_IDLE || next.followsTreeIdentify()) {
            if (pastTreeIdentify || next != PhyState.S0_SELF_ID_START || before.followsTreeIdentify()) return 0;
            lastS0Fs = timeFs;
            pastTreeIdentify = true;
            return 1;
        }
        if (!pastTreeIdentify) return 0;
        pastTreeIdentify = false;
        return -1;
    }

    int takeChangedPorts() {
        return takeChanged() & connected();
    }

    long signalOn(int port) {
        return signal(port);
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
        return draw(engine.fastRange, 0);
    }

    @Override
    public int slowTicks() {
        return draw(engine.slowRange, 32);
    }

    private int draw(TickRange range, int shift) {
        if (range.size() == 1) return range.min();
        long bits = SplitMix.key(trialKey, index, SplitMix.Purpose.WAITS);
        return range.min() + SplitMix.below((int) (bits >>> shift), range.size());
    }

    @Override
    public long coinSeed() {
        return SplitMix.key(trialKey, index, SplitMix.Purpose.COINS);
    }

    @Override
    public PhyState state() {
        return phy.state();
    }

    @Override
    public boolean loop() {
        return phy.loop();
    }

    @Override
    public PortRole role(int port) {
        return phy.role(port);
    }

    @Override
    public boolean pastTreeIdentify() {
        return pastTreeIdentify;
    }

    @Override
    public OptionalInt phyId() {
        return phy.phyId();
    }

    @Override
    public List<Integer> selfIds() {
        return phy.selfIds();
    }

    @Override
    public int parentPort() {
        for (int rest = connected(); rest != 0; rest &= rest - 1) {
            int port = Integer.numberOfTrailingZeros(rest);
            if (phy.role(port) == PortRole.PARENT) return port;
        }
        return NONE;
    }

    @Override
    public int parent() {
        int port = parentPort();
        return port == NONE ? NONE : firstWire(1 << port).peer().index;
    }

    @Override
    public boolean acknowledged() {
        int port = parentPort();
        if (port == NONE) return true;
        Wire wire = firstWire(1 << port);
        return wire.peer().role(wire.peerPort()) == PortRole.CHILD;
    }

    @Override
    public int resets() {
        return resets;
    }

    @Override
    public int contentions() {
        return contentions;
    }

    @Override
    public long firstT0Fs() {
        return firstT0Fs;
    }

    @Override
    public long firstT3Fs() {
        return firstT3Fs;
    }

    @Override
    public long lastT1Fs() {
        return lastT1Fs;
    }

    @Override
    public long lastS0Fs() {
        return lastS0Fs;
    }
}
