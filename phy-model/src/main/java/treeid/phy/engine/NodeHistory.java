package treeid.phy.engine;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import treeid.phy.BrokenRule;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.PortRole;

/** What one node has reported since power-up; the engine's next step changes it. This is the only part of this package that knows what the states mean. */
public final class NodeHistory {
    /** Stands for a moment that has not come. */
    public static final long NOT_YET = Long.MAX_VALUE;

    /** Stands for the lack of a port or a node. */
    public static final int NONE = -1;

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

    NodeHistory(NodeRuntime node, Phy phy) {
        this.node = node;
        this.phy = phy;
    }

    void clear() {
        pastTreeIdentify = false;
        resets = contentions = contendedPorts = 0;
        firstT0Fs = firstT3Fs = lastT1Fs = lastS0Fs = NOT_YET;
    }

    void transfer(WordBuffer words) {
        pastTreeIdentify = words.transfer(pastTreeIdentify ? 1 : 0) != 0;
        resets = (int) words.transfer(resets);
        contentions = (int) words.transfer(contentions);
        contendedPorts = (int) words.transfer(contendedPorts);
        firstT0Fs = words.transfer(firstT0Fs);
        firstT3Fs = words.transfer(firstT3Fs);
        lastT1Fs = words.transfer(lastT1Fs);
        lastS0Fs = words.transfer(lastS0Fs);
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

    public PhyState state() {
        return phy.state();
    }

    public boolean loop() {
        return phy.loop();
    }

    public Optional<BrokenRule> brokenRule() {
        return phy.brokenRule();
    }

    /** Whether it has come to S0, and not been reset since. It then counts towards {@link Stop#GOAL}. */
    public boolean pastTreeIdentify() {
        return pastTreeIdentify;
    }

    public OptionalInt phyId() {
        return phy.phyId();
    }

    public List<Integer> selfIds() {
        return phy.selfIds();
    }

    /** The port with the role of parent, or {@link #NONE}. */
    public int parentPort() {
        for (int rest = node.connected(); rest != 0; rest &= rest - 1) {
            int port = Integer.numberOfTrailingZeros(rest);
            if (phy.role(port) == PortRole.PARENT) return port;
        }
        return NONE;
    }

    /** The node on the parent port, or {@link #NONE}. */
    public int parent() {
        int port = parentPort();
        return port == NONE ? NONE : node.firstWire(1 << port).peer.index;
    }

    /** Whether the parent, if there is one, takes this node for its child. */
    public boolean acknowledged() {
        int port = parentPort();
        return port == NONE || isChildAt(port);
    }

    /** Whether the peer on a port takes this node for its child. */
    public boolean isChildAt(int port) {
        NodeRuntime.Wire wire = node.firstWire(1 << port);
        return wire.peer.phy.role(wire.peerPort) == PortRole.CHILD;
    }

    /** Entries to R0. */
    public int resets() {
        return resets;
    }

    /** Entries to T3. */
    public int contentions() {
        return contentions;
    }

    /** The ports on which it has backed off in T3, with bit <i>n</i> for port <i>n</i>. */
    public int contendedPorts() {
        return contendedPorts;
    }

    /** The moment of the first entry to T0, or {@link #NOT_YET}. The next three are named in the same way. */
    public long firstT0Fs() {
        return firstT0Fs;
    }

    public long firstT3Fs() {
        return firstT3Fs;
    }

    public long lastT1Fs() {
        return lastT1Fs;
    }

    public long lastS0Fs() {
        return lastS0Fs;
    }
}
