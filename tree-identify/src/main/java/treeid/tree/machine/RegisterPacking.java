package treeid.tree.machine;

import static treeid.phy.Phy.NEVER;

import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import treeid.phy.ArbitrationStatus.Gap;
import treeid.phy.Coin;
import treeid.phy.PhyState;

/** Saves a PHY's registers as words, and restores them. What only self-ID and arbitration use is left out until they are enabled. */
@SuppressWarnings("EnumOrdinal") // The words never outlive the process.
final class RegisterPacking {
    private static final PhyState[] STATES = PhyState.values();
    private static final Coin[] COINS = Coin.values();
    private static final Gap[] GAPS = Gap.values();

    private RegisterPacking() {}

    static void pack(PhyRegisters registers, long tick, LongConsumer words) {
        int flags = bit(registers.awaitsOnlyStateTimeout, 0)
                | bit(registers.initiatedReset, 1)
                | bit(registers.loop, 2)
                | bit(registers.selfIdEnabled, 3)
                | bit(registers.senderCounted, 4)
                | bit(registers.dataEndSensed, 5);
        words.accept(pair(
                registers.state.ordinal()
                        | (registers.coin == null ? 0 : 1 + registers.coin.ordinal()) << 8
                        | flags << 16,
                registers.connectionChanges));
        words.accept(pair(registers.fastTicks, registers.slowTicks));
        words.accept(pair(registers.childMask, registers.parentMask));
        words.accept(pair(remaining(registers.timerTick, tick), remaining(registers.configTimeoutTick, tick)));
        words.accept(remaining(registers.maxArbStateTick, tick));
        if (!registers.selfIdEnabled) return;
        words.accept(pair(registers.identifiedMask, registers.receiveMask));
        words.accept(pair(
                registers.phyId | registers.ownPackets << 8 | registers.transmitStep << 16, registers.selfIds.size()));
        words.accept(pair(registers.newMask, registers.peerFirstMask));
        words.accept(registers.repeatedPacket);
        for (int quadlet : registers.selfIds) words.accept(quadlet);
        pack(registers.arbitration, tick, words);
    }

    static void unpack(PhyRegisters registers, long tick, LongSupplier words) {
        registers.forgetTopology();
        long word = words.getAsLong();
        registers.state = STATES[octet(word, 0)];
        registers.coin = octet(word, 1) == 0 ? null : COINS[octet(word, 1) - 1];
        int flags = octet(word, 2);
        registers.awaitsOnlyStateTimeout = isSet(flags, 0);
        registers.initiatedReset = isSet(flags, 1);
        registers.loop = isSet(flags, 2);
        registers.selfIdEnabled = isSet(flags, 3);
        registers.senderCounted = isSet(flags, 4);
        registers.dataEndSensed = isSet(flags, 5);

        registers.connectionChanges = high(word);
        word = words.getAsLong();
        registers.fastTicks = (int) word;
        registers.slowTicks = high(word);
        word = words.getAsLong();
        registers.childMask = (int) word;
        registers.parentMask = high(word);
        word = words.getAsLong();
        registers.timerTick = ending((int) word, tick);
        registers.configTimeoutTick = ending(high(word), tick);
        registers.maxArbStateTick = ending((int) words.getAsLong(), tick);
        if (!registers.selfIdEnabled) return;
        word = words.getAsLong();
        registers.identifiedMask = (int) word;
        registers.receiveMask = high(word);
        word = words.getAsLong();
        registers.phyId = octet(word, 0);
        registers.ownPackets = octet(word, 1);
        registers.transmitStep = octet(word, 2);
        long plugged = words.getAsLong();
        registers.newMask = (int) plugged;
        registers.peerFirstMask = high(plugged);
        registers.repeatedPacket = words.getAsLong();
        for (int left = high(word); left > 0; left--) registers.addSelfId((int) words.getAsLong());
        unpack(registers.arbitration, tick, words);
    }

    private static void pack(ArbitrationRegisters own, long tick, LongConsumer words) {
        for (boolean bit : new boolean[] {
            own.rootHoldOff,
            own.ibr,
            own.keepsGapCount,
            own.isbr,
            own.rootHoldOffAtT0,
            own.initialising,
            own.selfIdComplete,
            own.fairTurn
        }) words.accept(bit ? 1 : 0);
        for (int number : new int[] {
            own.gapCount, own.quadletToSend, own.resets, own.resetTicks, own.gap.ordinal(), own.requestMask
        }) words.accept(number);
        words.accept(own.idleSinceTick == NEVER ? -1 : tick - own.idleSinceTick);
    }

    private static void unpack(ArbitrationRegisters own, long tick, LongSupplier words) {
        own.rootHoldOff = words.getAsLong() != 0;
        own.ibr = words.getAsLong() != 0;
        own.keepsGapCount = words.getAsLong() != 0;
        own.isbr = words.getAsLong() != 0;
        own.rootHoldOffAtT0 = words.getAsLong() != 0;
        own.initialising = words.getAsLong() != 0;
        own.selfIdComplete = words.getAsLong() != 0;
        own.fairTurn = words.getAsLong() != 0;
        own.gapCount = (int) words.getAsLong();
        own.quadletToSend = (int) words.getAsLong();
        own.resets = (int) words.getAsLong();
        own.resetTicks = (int) words.getAsLong();
        own.gap = GAPS[(int) words.getAsLong()];
        own.requestMask = (int) words.getAsLong();
        long idleTicks = words.getAsLong();
        own.idleSinceTick = idleTicks < 0 ? NEVER : tick - idleTicks;
    }

    /** 0 for a timer that has ended, however long ago, and -1 for one that is not running. */
    private static int remaining(long endTick, long tick) {
        return endTick == NEVER ? -1 : (int) Math.max(0, endTick - tick);
    }

    private static long ending(int remainingTicks, long tick) {
        return remainingTicks < 0 ? NEVER : tick + remainingTicks;
    }

    private static long pair(int low, int high) {
        return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
    }

    private static int high(long word) {
        return (int) (word >>> Integer.SIZE);
    }

    private static int octet(long word, int index) {
        return (int) (word >>> (Byte.SIZE * index)) & 0xFF;
    }

    private static int bit(boolean set, int index) {
        return set ? 1 << index : 0;
    }

    private static boolean isSet(int flags, int index) {
        return (flags >>> index & 1) != 0;
    }
}
