package treeid.tree.machine;

import static treeid.phy.Phy.NEVER;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import treeid.phy.ArbitrationStatus.Gap;
import treeid.phy.Coin;
import treeid.phy.PhyState;
import treeid.phy.Ports;
import treeid.phy.Timers;
import treeid.phy.TrialDraws;
import treeid.phy.bus.Chip;
import treeid.phy.bus.NodeSettings;
import treeid.phy.bus.Setting;
import treeid.tree.selfid.ConfigPacket;

/**
 * All the state of a {@link PhyStateMachine}, which its phases read and write. A mask has bit <i>n</i> for port <i>n</i>.
 * A timer is the tick at which it ends, or {@link Phy#NEVER} if it is not running.
 */
final class PhyRegisters {
    /** No packet is waiting to be sent. A configuration packet has R or T set, so it is never this. */
    static final int NO_QUADLET = 0;

    // Fixed by the node's settings.
    final NodeSettings node;
    final int configTimeoutTicks;
    final int forceRootTimeoutTicks;
    final boolean countsDoubledReset;
    private final int firstGapCount;

    // Fixed for one trial.
    int fastTicks;
    int slowTicks;

    PhyState state = PhyState.A0_IDLE;

    /** The present state's own timer, such as RESET_TIME in R0 or the wait in T3. */
    long timerTick;

    long configTimeoutTick;
    long maxArbStateTick;

    /** See {@link Phy#awaitsOnlyStateTimeout}. */
    boolean awaitsOnlyStateTimeout;

    /** The value of {@link Ports#connectionChanges} at the last edge. */
    int connectionChanges;

    /** The ports that were plugged since the last reset. They carry nothing but a reset. */
    int newMask;

    /** The ports that are being plugged, and whose peer's RESET_DETECT ends before this node's. */
    int peerFirstMask;

    // Reset and tree identify.
    boolean initiatedReset;
    int childMask;
    int parentMask;
    boolean loop;

    @Nullable
    Coin coin;

    /** The wait that goes with the coin, within the edge that enters T3. */
    int thrownWaitTicks;

    /** If false, the node waits in S0. */
    boolean selfIdEnabled;

    /** The children that have sent their self-ID. */
    int identifiedMask;

    /** How many nodes have sent their self-ID before this one. */
    int phyId;

    /** How many packets this node's own self-ID has; 0 until it is sent. */
    int ownPackets;

    /** The quadlets heard and sent since the last reset. */
    List<Integer> selfIds = List.of();

    /** In S4 and TX: how many prefixes, packets and ends have been sent in full. */
    int transmitStep;

    // While a packet is repeated, in S2 and RX.
    int receiveMask;
    long repeatedPacket;
    boolean senderCounted;
    boolean dataEndSensed;

    // Register 1, as the link layer sees it.
    int gapCount;
    boolean rootHoldOff;
    boolean ibr;

    /** Whether the gap count has been written since the last reset, so that it outlasts one more. */
    boolean keepsGapCount;

    // Register 5, and the link's request.
    boolean isbr;
    int quadletToSend;

    /** Whether RHB was set when tree identify last began. */
    boolean rootHoldOffAtT0;

    /** From a reset until the node has sent its self-ID. */
    boolean initialising;

    /** Whether a subaction gap has followed the self-IDs. */
    boolean selfIdComplete;

    /** The entries to R0 that the link layer has been told of. */
    int resets;

    /** How long the latest R0 lasts. */
    int resetTicks;

    /** When A0 was entered; {@link Phy#NEVER} before the first reset. */
    long idleSinceTick;

    Gap gap = Gap.NONE;

    /** Cleared by sending a packet, and set again by an arbitration reset gap. */
    boolean fairTurn;

    /** The child port whose request is being passed on; empty for the node's own. */
    int requestMask;

    PhyRegisters(NodeSettings node) {
        this.node = node;
        configTimeoutTicks = node.configTimeoutTicks();
        forceRootTimeoutTicks = node.forceRootTimeoutTicks();
        countsDoubledReset = node.get(Setting.COUNTS_DOUBLED_RESET);
        firstGapCount = node.get(Setting.GAP_COUNT);
        powerUpArbitration();
    }

    /** An initiator's timer ends at once, which starts the first reset. */
    void powerUp(TrialDraws draws) {
        forgetTopology();
        fastTicks = draws.fastTicks();
        slowTicks = draws.slowTicks();
        state = PhyState.A0_IDLE;
        stopTimers();
        if (draws.initiator()) timerTick = 0;
        connectionChanges = peerFirstMask = 0;
        initiatedReset = loop = awaitsOnlyStateTimeout = selfIdEnabled = false;
        coin = null;
        powerUpArbitration();
    }

    private void powerUpArbitration() {
        gapCount = firstGapCount;
        rootHoldOff = rootHoldOffAtT0 = node.forceRoot();
        keepsGapCount = fairTurn = true;
        ibr = isbr = initialising = selfIdComplete = false;
        quadletToSend = NO_QUADLET;
        resets = requestMask = 0;
        resetTicks = Timers.RESET_TIME;
        idleSinceTick = NEVER;
        gap = Gap.NONE;
    }

    /** False from power-up until the node has first come through self-ID. */
    boolean arbitrates() {
        return idleSinceTick != NEVER;
    }

    /** The ports that take part in arbitration and carry packets. */
    int active(Ports ports) {
        return ports.connected() & ~newMask;
    }

    boolean timerEnded(long tick) {
        return tick >= timerTick;
    }

    void startMaxArbStateTime(long tick) {
        maxArbStateTick = tick + Timers.MAX_ARB_STATE_TIME;
    }

    void stopTimers() {
        timerTick = configTimeoutTick = maxArbStateTick = NEVER;
    }

    /** Forgets the tree and the self-IDs, as a reset does. */
    void forgetTopology() {
        childMask = parentMask = 0;
        if (!selfIdEnabled) return; // The rest is written only in self-ID, so a sweep need not clear it.
        newMask = identifiedMask = phyId = ownPackets = transmitStep = receiveMask = 0;
        repeatedPacket = Ports.NO_PACKET;
        senderCounted = dataEndSensed = false;
        selfIds = List.of();
    }

    void addSelfId(int quadlet) {
        if (selfIds.isEmpty()) selfIds = new ArrayList<>();
        selfIds.add(quadlet);
    }

    boolean wantsBus() {
        return isbr || quadletToSend != NO_QUADLET;
    }

    void obey(ConfigPacket packet) {
        packet.rootId().ifPresent(root -> rootHoldOff = root == phyId);
        packet.gapCount().ifPresent(count -> {
            gapCount = count;
            keepsGapCount = true;
        });
    }

    /** The second reset with no write in between brings the count back to 63. */
    void countReset() {
        if (!keepsGapCount) gapCount = Chip.MAX_GAP_COUNT;
        keepsGapCount = false;
    }
}
