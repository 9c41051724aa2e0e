package treeid.tree;

import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import treeid.phy.ArbitrationStatus.Gap;
import treeid.phy.Phy;
import treeid.phy.bus.Chip;
import treeid.phy.bus.NodeSettings;

/**
 * The part of a {@link StandardPhy}'s state that only arbitration and its link layer use. A PHY has it only in a run in
 * which some node acts after self-ID, so a sweep does not pay for it.
 */
final class ArbitrationRegisters {
    /** No packet is waiting to be sent. A configuration packet has R or T set, so it is never this. */
    static final int NO_QUADLET = 0;

    private static final Gap[] GAPS = Gap.values();

    // Register 1.
    int gapCount;
    boolean rootHoldOff;
    boolean ibr;

    /** Whether the gap count has been written since the last reset, so that it outlasts one more. */
    boolean keepsGapCount = true;

    // Register 5, and the link's request.
    boolean isbr;
    int quadletToSend = NO_QUADLET;

    /** Whether RHB was set when tree identify last began. */
    boolean heldOff;

    /** From a reset until the node has sent its self-ID. */
    boolean initialising;

    /** Whether a subaction gap has followed the self-IDs. */
    boolean selfIdComplete;

    /** The entries to R0 that the link layer has been told of. */
    int resets;

    /** How long the latest R0 lasts. */
    int resetTicks;

    /** When A0 was entered; {@link Phy#NEVER} before the first reset. */
    long idleSinceTick = Phy.NEVER;

    Gap gap = Gap.NONE;

    /** Cleared by sending a packet, and set again by an arbitration reset gap. */
    boolean fairTurn = true;

    /** The child port whose request is being passed on; empty for the node's own. */
    int requestMask;

    ArbitrationRegisters(NodeSettings node) {
        gapCount = node.chip().gapCount();
        rootHoldOff = node.forceRoot();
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

    @SuppressWarnings("EnumOrdinal") // The words never outlive the process.
    void pack(long tick, LongConsumer words) {
        for (boolean bit :
                new boolean[] {rootHoldOff, ibr, keepsGapCount, isbr, heldOff, initialising, selfIdComplete, fairTurn})
            words.accept(bit ? 1 : 0);
        for (int number : new int[] {gapCount, quadletToSend, resets, resetTicks, gap.ordinal(), requestMask})
            words.accept(number);
        words.accept(idleSinceTick == Phy.NEVER ? -1 : tick - idleSinceTick);
    }

    void unpack(long tick, LongSupplier words) {
        rootHoldOff = words.getAsLong() != 0;
        ibr = words.getAsLong() != 0;
        keepsGapCount = words.getAsLong() != 0;
        isbr = words.getAsLong() != 0;
        heldOff = words.getAsLong() != 0;
        initialising = words.getAsLong() != 0;
        selfIdComplete = words.getAsLong() != 0;
        fairTurn = words.getAsLong() != 0;
        gapCount = (int) words.getAsLong();
        quadletToSend = (int) words.getAsLong();
        resets = (int) words.getAsLong();
        resetTicks = (int) words.getAsLong();
        gap = GAPS[(int) words.getAsLong()];
        requestMask = (int) words.getAsLong();
        long idleTicks = words.getAsLong();
        idleSinceTick = idleTicks < 0 ? Phy.NEVER : tick - idleTicks;
    }
}
