package treeid.phy.engine;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import treeid.phy.BrokenRule;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.PortRole;

/** Records one node's transitions. It is the only part of this package that knows what the states mean. */
final class StateHistory implements NodeHistory {
    private final NodeRuntime node;
    private final Phy phy;
    private boolean pastTreeIdentify;
    private int resets;
    private int contentions;
    private int contendedPorts;
    private long firstT0Fs;
    private long firstT3Fs;
    private long lastT1Fs;
    private long lastS0Fs;

    StateHistory(NodeRuntime node, Phy phy) {
        this.node = node;
        this.phy = phy;
    }

    void clear() {
        pastTreeIdentify = false;
        resets = contentions = contendedPorts = 0;
        firstT0Fs = firstT3Fs = lastT1Fs = lastS0Fs = NOT_YET;
    }

    void pack(WordBuffer words) {
        words.accept(pastTreeIdentify ? 1 : 0);
        words.accept(resets);
        words.accept(contentions);
        words.accept(contendedPorts);
        words.accept(firstT0Fs);
        words.accept(firstT3Fs);
        words.accept(lastT1Fs);
        words.accept(lastS0Fs);
    }

    void unpack(WordBuffer words) {
        pastTreeIdentify = words.getAsLong() != 0;
        resets = (int) words.getAsLong();
        contentions = (int) words.getAsLong();
        contendedPorts = (int) words.getAsLong();
        firstT0Fs = words.getAsLong();
        firstT3Fs = words.getAsLong();
        lastT1Fs = words.getAsLong();
        lastS0Fs = words.getAsLong();
    }

    /** Whether the node counts towards {@link Stop#GOAL}. */
    boolean atGoal() {
        return pastTreeIdentify;
    }

    /** Records a transition, and returns 1 if it reaches the goal, -1 if it leaves it, and otherwise 0. */
    int entered(PhyState before, PhyState next, long timeFs, int changedPorts) {
        if (next == PhyState.R0_RESET_START) {
            resets++;
        } else if (next == PhyState.T0_TREE_ID_START) {
            firstT0Fs = Math.min(firstT0Fs, timeFs);
        } else if (next == PhyState.T1_CHILD_HANDSHAKE) {
            lastT1Fs = timeFs;
        } else if (next == PhyState.T3_ROOT_CONTENTION) {
            contentions++;
            contendedPorts |= changedPorts;
            firstT3Fs = Math.min(firstT3Fs, timeFs);
        } else if (next == PhyState.A0_IDLE || next.followsTreeIdentify()) {
            // Self-ID comes back to S0 after each packet. Only the arrival from tree identify counts.
            if (pastTreeIdentify || next != PhyState.S0_SELF_ID_START || before.followsTreeIdentify()) return 0;
            lastS0Fs = timeFs;
            pastTreeIdentify = true;
            return 1;
        }
        if (!pastTreeIdentify) return 0;
        pastTreeIdentify = false;
        return -1;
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
    public Optional<BrokenRule> brokenRule() {
        return phy.brokenRule();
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
        for (int rest = node.connected(); rest != 0; rest &= rest - 1) {
            int port = Integer.numberOfTrailingZeros(rest);
            if (phy.role(port) == PortRole.PARENT) return port;
        }
        return NONE;
    }

    @Override
    public int parent() {
        int port = parentPort();
        return port == NONE ? NONE : node.firstWire(1 << port).peer().index;
    }

    @Override
    public boolean acknowledged() {
        int port = parentPort();
        if (port == NONE) return true;
        NodeRuntime.Wire wire = node.firstWire(1 << port);
        return wire.peer().phy.role(wire.peerPort()) == PortRole.CHILD;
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
    public int contendedPorts() {
        return contendedPorts;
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
