package treeid.tree;

import static treeid.phy.Phy.NEVER;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import treeid.phy.Coin;
import treeid.phy.PhyState;
import treeid.phy.Ports;
import treeid.phy.Timers;
import treeid.phy.bus.NodeSettings;

/**
 * All the state of a {@link StandardPhy}, which its phases read and write. A mask has bit <i>n</i> for port <i>n</i>.
 * A timer is the tick at which it ends, or {@link Phy#NEVER} if it is not running.
 */
final class PhyRegisters {
    private static final PhyState[] STATES = PhyState.values();
    private static final Coin[] COINS = Coin.values();

    // Fixed by the node's settings.
    final NodeSettings node;
    final int configTimeoutTicks;

    /** How long T0 holds back the last port's parent notify, unless a configuration packet has changed RHB. */
    private final int holdOffTicks;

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

    // Reset and tree identify.
    boolean initiatedReset;
    int childMask;
    int parentMask;
    boolean loop;

    @Nullable
    Coin coin;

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

    /** Null unless some node of the run acts after self-ID. The PHY then only idles and repeats self-IDs. */
    @Nullable
    ArbitrationRegisters arbitration;

    PhyRegisters(NodeSettings node) {
        this.node = node;
        configTimeoutTicks = node.configTimeoutTicks();
        holdOffTicks = node.forceRoot() ? node.forceRootTimeoutTicks() : 0;
    }

    /** FORCE_ROOT_TIMEOUT with the root hold-off bit, which force_root sets at power-up, and else no time at all. */
    int startHoldOff() {
        if (arbitration == null) return holdOffTicks;
        arbitration.heldOff = arbitration.rootHoldOff;
        return arbitration.heldOff ? node.forceRootTimeoutTicks() : 0;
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
        identifiedMask = phyId = ownPackets = transmitStep = receiveMask = 0;
        repeatedPacket = Ports.NO_PACKET;
        senderCounted = dataEndSensed = false;
        selfIds = List.of();
    }

    void addSelfId(int quadlet) {
        if (selfIds.isEmpty()) selfIds = new ArrayList<>();
        selfIds.add(quadlet);
    }

    @SuppressWarnings("EnumOrdinal") // The words never outlive the process.
    void pack(long tick, LongConsumer words) {
        int flags = bit(awaitsOnlyStateTimeout, 0)
                | bit(initiatedReset, 1)
                | bit(loop, 2)
                | bit(selfIdEnabled, 3)
                | bit(senderCounted, 4)
                | bit(dataEndSensed, 5)
                | bit(arbitration != null, 6);
        words.accept(
                pair(state.ordinal() | (coin == null ? 0 : 1 + coin.ordinal()) << 8 | flags << 16, connectionChanges));
        words.accept(pair(fastTicks, slowTicks));
        words.accept(pair(childMask, parentMask));
        words.accept(pair(remaining(timerTick, tick), remaining(configTimeoutTick, tick)));
        words.accept(remaining(maxArbStateTick, tick));
        if (!selfIdEnabled) return;
        words.accept(pair(identifiedMask, receiveMask));
        words.accept(pair(phyId | ownPackets << 8 | transmitStep << 16, selfIds.size()));
        words.accept(repeatedPacket);
        for (int quadlet : selfIds) words.accept(quadlet);
        if (arbitration != null) arbitration.pack(tick, words);
    }

    void unpack(long tick, LongSupplier words) {
        forgetTopology();
        long word = words.getAsLong();
        state = STATES[octet(word, 0)];
        coin = octet(word, 1) == 0 ? null : COINS[octet(word, 1) - 1];
        int flags = octet(word, 2);
        awaitsOnlyStateTimeout = isSet(flags, 0);
        initiatedReset = isSet(flags, 1);
        loop = isSet(flags, 2);
        selfIdEnabled = isSet(flags, 3);
        senderCounted = isSet(flags, 4);
        dataEndSensed = isSet(flags, 5);
        arbitration = isSet(flags, 6) ? new ArbitrationRegisters(node) : null;
        connectionChanges = high(word);
        word = words.getAsLong();
        fastTicks = (int) word;
        slowTicks = high(word);
        word = words.getAsLong();
        childMask = (int) word;
        parentMask = high(word);
        word = words.getAsLong();
        timerTick = ending((int) word, tick);
        configTimeoutTick = ending(high(word), tick);
        maxArbStateTick = ending((int) words.getAsLong(), tick);
        if (!selfIdEnabled) return;
        word = words.getAsLong();
        identifiedMask = (int) word;
        receiveMask = high(word);
        word = words.getAsLong();
        phyId = octet(word, 0);
        ownPackets = octet(word, 1);
        transmitStep = octet(word, 2);
        repeatedPacket = words.getAsLong();
        for (int left = high(word); left > 0; left--) addSelfId((int) words.getAsLong());
        if (arbitration != null) arbitration.unpack(tick, words);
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
