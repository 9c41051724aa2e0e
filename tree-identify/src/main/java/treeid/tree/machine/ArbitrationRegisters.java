package treeid.tree.machine;

import treeid.phy.ArbitrationStatus.Gap;
import treeid.phy.Phy;
import treeid.phy.Timers;
import treeid.phy.bus.Chip;
import treeid.phy.bus.NodeSettings;
import treeid.phy.bus.Setting;
import treeid.tree.selfid.ConfigPacket;

/** The part of a PHY's state that arbitration and its link layer use. */
final class ArbitrationRegisters {
    /** No packet is waiting to be sent. A configuration packet has R or T set, so it is never this. */
    static final int NO_QUADLET = 0;

    // Register 1.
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

    private final int firstGapCount;
    private final boolean firstRootHoldOff;

    ArbitrationRegisters(NodeSettings node) {
        firstGapCount = node.get(Setting.GAP_COUNT);
        firstRootHoldOff = node.forceRoot();
        powerUp();
    }

    void powerUp() {
        gapCount = firstGapCount;
        rootHoldOff = rootHoldOffAtT0 = firstRootHoldOff;
        keepsGapCount = fairTurn = true;
        ibr = isbr = initialising = selfIdComplete = false;
        quadletToSend = NO_QUADLET;
        resets = requestMask = 0;
        resetTicks = Timers.RESET_TIME;
        idleSinceTick = Phy.NEVER;
        gap = Gap.NONE;
    }

    boolean wantsBus() {
        return isbr || quadletToSend != NO_QUADLET;
    }

    void obey(ConfigPacket packet, int phyId) {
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
