package treeid.tree.machine;

import static treeid.phy.Phy.NEVER;

import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import treeid.phy.Coin;
import treeid.phy.PhyState;

/** Saves a PHY's registers as words, and restores them. Proofs and saved trials end at S0, so what later states use is left out. */
@SuppressWarnings("EnumOrdinal") // The words never outlive the process.
final class RegisterPacking {
    private static final PhyState[] STATES = PhyState.values();
    private static final Coin[] COINS = Coin.values();

    private RegisterPacking() {}

    static void pack(PhyRegisters registers, long tick, LongConsumer words) {
        if (registers.selfIdEnabled)
            throw new IllegalStateException("a PHY that goes on into self-ID cannot be packed");
        int coin = registers.coin == null ? 0 : 1 + registers.coin.ordinal();
        int flags = (registers.awaitsOnlyStateTimeout ? 1 : 0)
                | (registers.initiatedReset ? 2 : 0)
                | (registers.loop ? 4 : 0);
        words.accept(pair(registers.state.ordinal() | coin << 8 | flags << 16, registers.connectionChanges));
        words.accept(pair(registers.fastTicks, registers.slowTicks));
        words.accept(pair(registers.childMask, registers.parentMask));
        words.accept(pair(remaining(registers.timerTick, tick), remaining(registers.configTimeoutTick, tick)));
        words.accept(remaining(registers.maxArbStateTick, tick));
    }

    static void unpack(PhyRegisters registers, long tick, LongSupplier words) {
        long word = words.getAsLong();
        registers.state = STATES[octet(word, 0)];
        registers.coin = octet(word, 1) == 0 ? null : COINS[octet(word, 1) - 1];
        int flags = octet(word, 2);
        registers.awaitsOnlyStateTimeout = (flags & 1) != 0;
        registers.initiatedReset = (flags & 2) != 0;
        registers.loop = (flags & 4) != 0;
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
}
