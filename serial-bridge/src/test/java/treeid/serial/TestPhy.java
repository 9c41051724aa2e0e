package treeid.serial;

import static treeid.phy.PhyState.A0_IDLE;
import static treeid.phy.PhyState.R0_RESET_START;
import static treeid.phy.PhyState.R1_RESET_WAIT;
import static treeid.phy.PhyState.S0_SELF_ID_START;
import static treeid.phy.PhyState.T0_TREE_ID_START;
import static treeid.phy.PhyState.T1_CHILD_HANDSHAKE;
import static treeid.phy.PhyState.T2_PARENT_HANDSHAKE;
import static treeid.phy.PhyState.T3_ROOT_CONTENTION;
import static treeid.serial.Bug.*;

import java.util.Random;
import java.util.stream.IntStream;
import treeid.phy.Coin;
import treeid.phy.FixedDraws;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.PortRole;
import treeid.phy.Ports;
import treeid.phy.Rx;
import treeid.phy.Timers;
import treeid.phy.TrialDraws;
import treeid.phy.Tx;
import treeid.phy.bus.NodeSettings;
import treeid.phy.engine.PhyFactory;
import treeid.serial.LossyPhy.With;
import treeid.serial.protocol.LineStateCodec;
import treeid.support.SplitMix;

/** A PHY written from the manual, apart from the standard one, with a place for each {@link Bug}. */
final class TestPhy implements Phy {
    private static final int TIMEOUT_TICKS = 12_288;

    private final NodeSettings node;
    private final Bug bug;
    private final int lastPort;
    private final Random own = new Random(7);
    private PhyState state;
    private TrialDraws draws;
    private Coin coin;
    private long generator;
    private long now;
    private long entry;
    private long timer;
    private long loopTimer;
    private long timeout;
    private long resetSince;
    private int children;
    private int parent;
    private int stale;
    private int resets;
    private int resetWaits;
    private PhyState entered;
    private PhyState left;
    private int rounds;
    private boolean loop;
    private boolean asked;
    private boolean wasRoot;
    private boolean peerReset;
    private boolean won;
    private boolean timedOut;
    private int thrown;
    private int lfsr;
    private Random ownCoin;

    /** The bug may be null. */
    TestPhy(NodeSettings node, Bug bug, int portCount, TestPhy before) {
        this.node = node;
        this.bug = bug;
        lastPort = 1 << (portCount - 1);
        loop = has(LOOP_FLAG_SURVIVES_POWER_UP) && before != null && before.loop;
    }

    static PhyFactory factory(Bug bug, int portCount) {
        TestPhy[] latest = new TestPhy[1];
        return node -> {
            latest[0] = new TestPhy(node, bug, portCount, latest[0]);
            return withLosses(bug, node, latest[0]);
        };
    }

    private static Phy withLosses(Bug bug, NodeSettings node, Phy phy) {
        if (bug == null) return phy;
        // The standard PHY asks for no tick at which it has nothing to do.
        Phy sound = TestRigs.STANDARD.create(node);
        return switch (bug) {
            case RESET_LOST_AT_END_OF_WAIT -> new LossyPhy(sound, Tx.BUS_RESET, T3_ROOT_CONTENTION, With.OWN_STEP);
            case RESET_LOST_AT_A_TIMER_OF_T0 -> new LossyPhy(sound, Tx.BUS_RESET, T0_TREE_ID_START, With.OWN_STEP);
            case RESET_LOST_WITH_A_NOTIFY_IN_T0 -> new LossyPhy(sound, Tx.BUS_RESET, T0_TREE_ID_START, With.ASKING);
            case RESET_LOST_WITH_LETTING_GO -> new LossyPhy(sound, Tx.BUS_RESET, T1_CHILD_HANDSHAKE, With.LETTING_GO);
            case RESET_LOST_ON_ENTERING_T2 -> new LossyPhy(sound, Tx.BUS_RESET, T1_CHILD_HANDSHAKE, With.OWN_STEP);
            case RESET_LOST_WITH_A_CLASH -> new LossyPhy(sound, Tx.BUS_RESET, T2_PARENT_HANDSHAKE, With.ASKING);
            case NOTIFY_LOST_AT_A_TIMER_OF_T0 -> new LossyPhy(sound, Tx.PARENT_NOTIFY, T0_TREE_ID_START, With.OWN_STEP);
            case NOTIFY_LOST_AT_END_OF_WAIT -> new LossyPhy(sound, Tx.PARENT_NOTIFY, T3_ROOT_CONTENTION, With.OWN_STEP);
            case NOTIFY_LOST_WITH_LETTING_GO ->
                new LossyPhy(sound, Tx.PARENT_NOTIFY, T1_CHILD_HANDSHAKE, With.LETTING_GO);
            case ANSWER_LOST_WITH_LETTING_GO ->
                new LossyPhy(sound, Tx.CHILD_NOTIFY, T1_CHILD_HANDSHAKE, With.LETTING_GO);
            default -> phy;
        };
    }

    private boolean has(Bug one) {
        return bug == one;
    }

    @Override
    public void powerUp(TrialDraws given) {
        draws = FixedDraws.copyOf(given);
        generator = has(SEED_OF_32_BITS) ? (int) given.coinSeed() : given.coinSeed();
        ownCoin = new Random(has(OWN_SEED_OF_2_BITS) ? SplitMix.mix(generator & 3) : generator);
        lfsr = has(OWN_LFSR_WITH_A_FIXED_START)
                ? 0xACE1
                : 1 + Math.floorMod(generator, has(OWN_LFSR_OF_4_BITS) ? 15 : 127);
        state = A0_IDLE;
        timer = loopTimer = timeout = resetSince = NEVER;
    }

    @Override
    public long step(long tick, Ports ports) {
        now = tick;
        int marked = children;
        PhyState next =
                sensesReset(ports) && !(has(FORTIETH_RESET_IGNORED) && resets == 39) ? R0_RESET_START : exit(ports);
        if (next == null && now >= timeout) {
            next = R0_RESET_START;
            timedOut = true;
        }
        if (has(GLITCH_ON_ENTERING_T2) && state == T2_PARENT_HANDSHAKE) ports.drive(parent, Tx.PARENT_NOTIFY);
        if (next == null && now >= loopTimer) {
            loop = !has(NO_LOOP_FLAG);
            loopTimer = NEVER;
            if (has(LOOP_RESETS_BUS)) next = R0_RESET_START;
        }
        if (next != null) enter(next, ports);
        if (next != null || children != marked || resetSince != NEVER) return now + 1;
        return Math.min(timer > now ? timer : NEVER, Math.min(loopTimer, timeout));
    }

    private boolean sensesReset(Ports ports) {
        int resetting = ports.sensing(Rx.BUS_RESET);
        if (has(RESET_UNMIXED)) resetting &= hearing(ports, Tx.BUS_RESET);
        if (has(HEARS_UNCONNECTED)) resetting |= hearing(ports, Tx.BUS_RESET);
        if (has(RESET_IGNORED_ON_LAST_PORT)) resetting &= ~lastPort;
        if (has(RESET_IGNORED_FROM_CHILD_IN_T3) && state == T3_ROOT_CONTENTION) resetting &= parent;
        boolean deaf = switch (state) {
            case R0_RESET_START -> true;
            case R1_RESET_WAIT -> !has(RESET_OBEYED_IN_R1);
            case T0_TREE_ID_START -> has(RESET_IGNORED_IN_T0);
            case T1_CHILD_HANDSHAKE -> has(RESET_IGNORED_IN_T1);
            case T2_PARENT_HANDSHAKE -> has(RESET_IGNORED_IN_T2);
            case T3_ROOT_CONTENTION ->
                has(RESET_IGNORED_IN_T3) || has(now < timer ? RESET_IGNORED_DURING_WAIT : RESET_IGNORED_AFTER_WAIT);
            case S0_SELF_ID_START -> has(RESET_IGNORED_IN_S0) || (has(RESET_IGNORED_BY_ROOT_IN_S0) && parent == 0);
            default -> false;
        };
        resetSince = deaf || resetting == 0 ? NEVER : Math.min(resetSince, now);
        return resetSince != NEVER && now - resetSince >= (has(RESET_ANSWERED_LATE) ? 16 : 0);
    }

    private static int hearing(Ports ports, Tx drive) {
        return IntStream.range(0, 27)
                .filter(port -> ports.heard(port) == drive)
                .map(port -> 1 << port)
                .sum();
    }

    private PhyState exit(Ports ports) {
        return switch (state) {
            case A0_IDLE -> draws.initiator() && !has(INITIATOR_IGNORED) ? R0_RESET_START : null;
            case R0_RESET_START -> exitR0(ports);
            case R1_RESET_WAIT -> exitR1(ports);
            case T0_TREE_ID_START -> exitT0(ports);
            case T1_CHILD_HANDSHAKE -> exitT1(ports);
            case T2_PARENT_HANDSHAKE -> exitT2(ports);
            case T3_ROOT_CONTENTION -> exitT3(ports);
            default -> null;
        };
    }

    private PhyState exitR0(Ports ports) {
        boolean heard = hearing(ports, Tx.BUS_RESET) != 0;
        if (has(RESET_RESTARTS_ON_PEERS) && heard && !peerReset) timer = now + Timers.RESET_TIME;
        boolean peerEnded = peerReset && !heard && now - entry > 50;
        peerReset = heard;
        boolean wrapped = has(TIMER_OF_16_BITS) && timer >> 16 != entry >> 16;
        return now >= timer || wrapped || (has(RESET_ENDS_WITH_PEERS) && peerEnded) ? R1_RESET_WAIT : null;
    }

    private PhyState exitR1(Ports ports) {
        if (has(MARKS_IN_R1)) children |= ports.sensing(Rx.PARENT_NOTIFY);
        int quiet = ports.sensing(Rx.IDLE) | (has(R1_NEEDS_IDLE) ? 0 : ports.sensing(Rx.PARENT_NOTIFY));
        if (has(R1_ENDS_ON_ALL_BUT_RESET)) quiet = ~ports.sensing(Rx.BUS_RESET);
        if (has(R1_IGNORES_LAST_PORT)) quiet |= lastPort;
        if ((ports.connected() & ~quiet) == 0) resetWaits = 0;
        if ((ports.connected() & ~quiet) == 0 || has(R1_DOES_NOT_WAIT) || (has(R1_ENDS_ON_ANY_PORT) && quiet != 0))
            return T0_TREE_ID_START;
        if (now < timer) return null;
        return ++resetWaits == 3 && has(R1_GIVES_UP_THE_THIRD_TIME) ? T0_TREE_ID_START : R0_RESET_START;
    }

    private PhyState exitT0(Ports ports) {
        int asking = ports.sensing(Rx.PARENT_NOTIFY) | (has(MARKS_ON_CHILD_NOTIFY) ? ports.sensing(Rx.IDENT_DONE) : 0);
        stale &= asking;
        int fresh = asking & ~children & ~stale;
        children = has(MARKS_NOT_KEPT)
                ? asking
                : children | (has(MARKS_ONE_AT_A_TIME) ? Integer.lowestOneBit(fresh) : fresh);
        if (has(LOOP_TIMER_RESTARTS_ON_MARK) && fresh != 0 && loopTimer != NEVER)
            loopTimer = now + node.configTimeoutTicks();
        int counted = has(COUNTS_UNCONNECTED) ? (1 << LineStateCodec.count(ports.connected())) - 1 : ports.connected();
        int open = Integer.bitCount(counted & ~children);
        if (has(LEAVES_T0_WITH_TWO_OPEN) && open == 2 && children != 0) open = 1;
        if ((has(LOOP_ENDS_T0_FOR_GOOD) && loop) || (has(LONE_NODE_STAYS_IN_T0) && counted == 0)) return null;
        return (open == 0 && !has(FORCE_ROOT_DELAYS_ROOT)) || (open <= 1 && now >= timer) ? T1_CHILD_HANDSHAKE : null;
    }

    private PhyState exitT1(Ports ports) {
        int holding = children & ~ports.sensing(Rx.CHILD_HANDSHAKE) & ~(has(T1_IGNORES_LAST_PORT) ? lastPort : 0);
        boolean early = has(T1_DOES_NOT_WAIT)
                || (has(T1_ENDS_ON_ANY_CHILD) && holding != children)
                || (has(T1_ENDS_ON_PARENTS_ANSWER) && ports.senses(parent, Rx.PARENT_HANDSHAKE));
        return holding == 0 || early ? T2_PARENT_HANDSHAKE : null;
    }

    private PhyState exitT2(Ports ports) {
        boolean root = parent == 0 || (has(ROOT_SURVIVES_RESET) && wasRoot);
        if (root || has(T2_DOES_NOT_WAIT) || ports.senses(has(T2_LOOKS_AT_PORT_0) ? 1 : parent, Rx.PARENT_HANDSHAKE))
            return S0_SELF_ID_START;
        if (!ports.senses(parent, Rx.ROOT_CONTENTION)
                || has(CONTENTION_IGNORED)
                || (has(THIRD_CLASH_IGNORED) && rounds == 2)
                || (has(SEVENTEENTH_CLASH_IGNORED) && rounds == 16)
                || (has(TIMEOUT_LOSES_THE_NEXT_CLASH) && timedOut && rounds == 0)) return null;
        return has(CONTENTION_TAKEN_FOR_ANSWER) ? S0_SELF_ID_START : T3_ROOT_CONTENTION;
    }

    private PhyState exitT3(Ports ports) {
        Rx line = ports.sensed(has(T3_LOOKS_AT_PORT_0) ? 0 : Integer.numberOfTrailingZeros(parent));
        boolean asksAgain = line == Rx.PARENT_NOTIFY && stale == 0;
        if (line == Rx.IDLE) stale = 0;
        if (asksAgain && !asked && has(T3_RESTARTS_ON_NOTIFY)) timer += now - entry;
        asked |= asksAgain;
        if (now < timer && !(asksAgain && has(T3_ANSWERS_AT_ONCE))) return null;
        if (has(T3_ALWAYS_ROOT) || (asked && has(T3_REMEMBERS_NOTIFY))) return T1_CHILD_HANDSHAKE;
        if (line == Rx.PARENT_NOTIFY) return has(T3_NEVER_ROOT) ? T2_PARENT_HANDSHAKE : T1_CHILD_HANDSHAKE;
        return line == Rx.IDLE || has(T3_ASKS_ON_ANY_LINE) ? T2_PARENT_HANDSHAKE : null;
    }

    private void enter(PhyState next, Ports ports) {
        boolean timed = switch (next) {
            case T1_CHILD_HANDSHAKE -> !has(NO_TIMEOUT_IN_T1);
            case T2_PARENT_HANDSHAKE -> !has(NO_TIMEOUT_IN_T2);
            case S0_SELF_ID_START -> !has(NO_TIMEOUT_IN_S0);
            default -> next == T3_ROOT_CONTENTION && has(TIMEOUT_IN_T3);
        };
        long limit = now + (has(TIMEOUT_TOO_SHORT) ? 9000 : TIMEOUT_TICKS);
        timeout = !timed || (has(NO_TIMEOUT_AFTER_A_LOOP) && loop)
                ? NEVER
                : has(TIMEOUT_NOT_RESTARTED) ? Math.min(timeout, limit) : limit;
        if (!has(LOOP_TIMER_RUNS_ON_IN_T1) || next != T1_CHILD_HANDSHAKE) loopTimer = NEVER;
        timer = resetSince = NEVER;
        entry = now;
        left = entered;
        entered = next;
        switch (next) {
            case R0_RESET_START -> enterR0(ports);
            case R1_RESET_WAIT -> {
                ports.drive(-1, Tx.IDLE);
                if (has(REPORTS_ROLES_IN_R0)) children = parent = 0;
                if (!has(NO_RESET_WAIT)) timer = now + (has(RESET_WAIT_TOO_SHORT) ? 4096 : Timers.RESET_WAIT);
            }
            case T0_TREE_ID_START -> enterT0(ports);
            case T1_CHILD_HANDSHAKE -> enterT1(ports);
            case T2_PARENT_HANDSHAKE ->
                ports.drive(
                        parent, has(GLITCH_ON_ENTERING_T2) && state == T1_CHILD_HANDSHAKE ? Tx.IDLE : Tx.PARENT_NOTIFY);
            case T3_ROOT_CONTENTION -> enterT3(ports);
            default -> {
                ports.drive(has(S0_KEEPS_NOTIFYING) ? parent : -1, Tx.IDLE);
                wasRoot |= parent == 0;
                timedOut = false;
            }
        }
        state = next;
        wrapDeadlines();
    }

    /** A deadline that has wrapped is over at once. */
    private void wrapDeadlines() {
        boolean wraps = switch (state) {
            case R0_RESET_START -> has(RESET_WRAPS_AT_20_BITS);
            case R1_RESET_WAIT -> has(RESET_WAIT_WRAPS_AT_20_BITS);
            case T0_TREE_ID_START -> has(HOLD_OFF_WRAPS_AT_20_BITS);
            default -> state == T3_ROOT_CONTENTION && (has(WAIT_WRAPS_AT_16_BITS) || has(WAIT_WRAPS_AT_20_BITS));
        };
        if (wraps) timer = wrapped(timer);
        if (has(TIMEOUT_IN_T2_WRAPS_AT_20_BITS) && state == T2_PARENT_HANDSHAKE) timeout = wrapped(timeout);
        if (has(LOOP_TIMER_WRAPS_AT_20_BITS) && state == T0_TREE_ID_START) loopTimer = wrapped(loopTimer);
    }

    private long wrapped(long deadline) {
        int bits = has(WAIT_WRAPS_AT_16_BITS) ? 16 : 20;
        return deadline >> bits == now >> bits ? deadline : now + 1;
    }

    private void enterR0(Ports ports) {
        int driven = has(DRIVES_UNCONNECTED) ? -1 : ports.connected();
        if (has(RESET_SKIPS_LAST_PORT)) driven &= ~lastPort;
        if (has(RESET_NOT_SENT_BACK)) driven &= ~hearing(ports, Tx.BUS_RESET);
        ports.drive(driven, Tx.BUS_RESET);
        peerReset = hearing(ports, Tx.BUS_RESET) != 0;
        timer = now
                + (has(RESET_TOO_SHORT)
                                || (has(SECOND_RESET_TOO_SHORT) && resets > 0)
                                || (has(SIXTEENTH_RESET_TOO_SHORT) && resets == 15)
                        ? 8189
                        : has(RESET_TOO_LONG) ? 8193 : 8192);
        resets++;
        rounds = 0;
        if (!has(REPORTS_ROLES_IN_R0)) parent = 0;
        if (!has(CHILDREN_SURVIVE_RESET)
                && !has(REPORTS_ROLES_IN_R0)
                && !(has(CHILDREN_SURVIVE_RESET_256) && resets == 256))
            children &= has(LAST_CHILD_SURVIVES_RESET_IN_T3) && left == T3_ROOT_CONTENTION ? lastPort : 0;
        if (has(RESET_CLEARS_LOOP_FLAG)) loop = false;
        if (has(RESET_CLEARS_COIN_FLAG)) coin = null;
        if (has(RESET_RESEEDS_COIN)) generator = draws.coinSeed();
        if (has(OWN_COIN_RESTARTS_AT_RESET)) ownCoin = new Random(draws.coinSeed());
    }

    private void enterT0(Ports ports) {
        stale = has(MISSES_EARLY_NOTIFY) ? ports.sensing(Rx.PARENT_NOTIFY) : 0;
        boolean forced = has(FORCE_ROOT_STUCK_ON)
                || (has(WIN_SETS_FORCE_ROOT) && won)
                || (node.forceRoot() && !has(FORCE_ROOT_IGNORED) && !(has(FORCE_ROOT_ONLY_ONCE) && resets > 1));
        int holdOff = has(GIVEN_HOLD_OFF_IGNORED) ? Timers.FORCE_ROOT_TIMEOUT : node.forceRootTimeoutTicks();
        timer = !forced ? now : has(FORCE_ROOT_FOR_EVER) ? NEVER : now + holdOff;
        loopTimer = now
                + (has(GIVEN_CONFIG_TIMEOUT_IGNORED) ? Timers.CONFIG_TIMEOUT : node.configTimeoutTicks())
                - (has(LOOP_FLAG_EARLY) ? 3 : 0);
    }

    private void enterT1(Ports ports) {
        won |= state == T3_ROOT_CONTENTION;
        if (state == T3_ROOT_CONTENTION) children |= parent;
        parent = Integer.lowestOneBit(ports.connected() & ~children);
        if (has(PARENT_IS_LOWEST_PORT) && parent != 0) parent = Integer.lowestOneBit(ports.connected());
        ports.drive(children & ~(has(LAST_CHILD_NOT_ANSWERED) ? lastPort : 0), Tx.CHILD_NOTIFY);
        if (!has(NOTIFIES_PARENT_ONLY_IN_T2)) ports.drive(parent, Tx.PARENT_NOTIFY);
    }

    private void enterT3(Ports ports) {
        if (!has(T3_KEEPS_NOTIFYING)) ports.drive(has(T3_DROPS_CHILDREN) ? -1 : parent, Tx.IDLE);
        generator += SplitMix.GAMMA;
        boolean fast = SplitMix.mix(generator) >>> 32 < SplitMix.threshold(has(COIN_ALWAYS_FAIR) ? 0.5 : node.pFast());
        if (bug != null && bug.hasOwnCoin()) fast = throwsFastByItself();
        thrown++;
        boolean repeats =
                coin != null && (has(COIN_THROWN_ONCE) ? rounds > 0 : has(COIN_TENDS_TO_REPEAT) && own.nextInt(3) == 0);
        if (!repeats) coin = fast && !has(COIN_STUCK) ? Coin.FAST : Coin.SLOW;
        int fastTicks =
                has(GIVEN_FAST_IGNORED) ? 40 : draws.fastTicks() + (has(FAST_WAIT_37) ? -3 : has(FAST_WAIT_42) ? 2 : 0);
        int slowTicks =
                has(GIVEN_SLOW_IGNORED) ? 80 : draws.slowTicks() + (has(SLOW_WAIT_78) ? -2 : has(SLOW_WAIT_83) ? 3 : 0);
        int ticks = (coin == Coin.FAST) != has(WAITS_SWAPPED) ? fastTicks : slowTicks;
        if (has(WAIT_OF_ONE_TICK_AFTER_A_WIN) && won) ticks = 1;
        timer = now + (has(GIVEN_WAIT_OF_8_BITS) ? Math.max(1, ticks & 0xFF) : ticks);
        stale = parent;
        asked = false;
        rounds++;
    }

    private boolean throwsFastByItself() {
        boolean fair = ownCoin.nextBoolean();
        lfsr = (lfsr >>> 1) ^ (-(lfsr & 1) & (has(OWN_LFSR_OF_4_BITS) ? 0xC : has(OWN_LFSR_OF_7_BITS) ? 0x60 : 0xB400));
        return switch (bug) {
            case OWN_LFSR_WITH_A_FIXED_START, OWN_LFSR_OF_4_BITS, OWN_LFSR_OF_7_BITS -> (lfsr & 1) != 0;
            case OWN_COIN_ALTERNATES -> coin == null ? fair : coin == Coin.SLOW;
            case OWN_COIN_STUCK_WITH_CHILDREN -> fair || children != 0;
            case OWN_COIN_BIASED_WITH_CHILDREN -> fair || (children != 0 && ownCoin.nextBoolean());
            case OWN_COIN_STUCK_ON_LAST_PORT -> fair && parent != lastPort;
            case OWN_COIN_STUCK_AFTER_A_WIN -> fair || won;
            case OWN_COIN_STUCK_WITH_FORCE_ROOT -> fair && !node.forceRoot();
            case OWN_FIRST_THROW_FAST -> fair || thrown == 0;
            case OWN_FIRST_ROUND_FAST -> fair || rounds == 0;
            case OWN_SECOND_ROUND_SLOW -> fair && rounds != 1;
            case OWN_COIN_KEPT_OVER_RESET -> (rounds == 0 && coin != null) ? coin == Coin.FAST : fair;
            default -> fair;
        };
    }

    @Override
    public PhyState state() {
        return has(REPORTS_T2_AS_T1) && state == T2_PARENT_HANDSHAKE ? T1_CHILD_HANDSHAKE : state;
    }

    @Override
    public PortRole role(int port) {
        if ((children & (1 << port)) != 0) return PortRole.CHILD;
        boolean shown = !has(REPORTS_NO_PARENT) && (state != T3_ROOT_CONTENTION || has(REPORTS_PARENT_IN_T3));
        return shown && (parent & (1 << port)) != 0 ? PortRole.PARENT : PortRole.UNDECIDED;
    }

    @Override
    public boolean loop() {
        return loop;
    }

    @Override
    public Coin lastCoin() {
        return coin;
    }

    @Override
    public boolean awaitsOnlyStateTimeout() {
        if (state == R1_RESET_WAIT) return false;
        boolean timing = (timer > now && timer != NEVER) || loopTimer != NEVER;
        return (now != entry && !timing) || (has(TIMER_FLAG_CLEAR_IN_T3) && state == T3_ROOT_CONTENTION);
    }
}
