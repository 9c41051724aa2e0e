package treeid.serial.check;

import static treeid.phy.PhyState.R0_RESET_START;
import static treeid.phy.PhyState.R1_RESET_WAIT;
import static treeid.phy.PhyState.S0_SELF_ID_START;
import static treeid.phy.PhyState.T1_CHILD_HANDSHAKE;
import static treeid.phy.PhyState.T2_PARENT_HANDSHAKE;
import static treeid.phy.PhyState.T3_ROOT_CONTENTION;
import static treeid.phy.Tx.BUS_RESET;
import static treeid.phy.Tx.CHILD_NOTIFY;
import static treeid.phy.Tx.IDLE;
import static treeid.phy.Tx.PARENT_NOTIFY;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import treeid.phy.Coin;
import treeid.phy.Timers;

/** What makes a PHY take a transition: a timer's end, or a change on a line. Each is set up from R0. */
enum Trigger {
    RESET_TIME(1, s -> s.await(R1_RESET_WAIT).pause().reset(s.parent()), s -> s.await(R1_RESET_WAIT)),
    RESET_WAIT(1, s -> s.fromParent(BUS_RESET).await(R1_RESET_WAIT), s -> s.await(R0_RESET_START)),
    FORCE_ROOT_TIMEOUT(
            1, s -> s.feed(s.children(), PARENT_NOTIFY).await(R1_RESET_WAIT), s -> s.await(T1_CHILD_HANDSHAKE)),
    /** Its end does not show on the pins, so it is taken to be the nominal one. */
    CONFIG_TIMEOUT(2, s -> s.await(R1_RESET_WAIT), s -> s.pass(Timers.CONFIG_TIMEOUT + 1L)),
    TIMEOUT_IN_T1(2, s -> s.reach(T1_CHILD_HANDSHAKE), s -> s.await(R0_RESET_START)),
    TIMEOUT_IN_T2(1, s -> s.childrenAsk().feed(s.children(), IDLE), s -> s.await(R0_RESET_START)),
    TIMEOUT_IN_S0(1, s -> s.reach(S0_SELF_ID_START), s -> s.await(R0_RESET_START)),
    FAST_WAIT(1, s -> s.reach(T3_ROOT_CONTENTION), s -> s.await(T2_PARENT_HANDSHAKE)),
    SLOW_WAIT(1, s -> s.reach(T3_ROOT_CONTENTION), s -> s.await(T2_PARENT_HANDSHAKE)),
    PEER_ENDS_ITS_RESET(1, s -> s.fromParent(BUS_RESET).await(R1_RESET_WAIT).pause(), s -> s.fromParent(IDLE)),
    CHILDREN_ASK(2, s -> s.await(R1_RESET_WAIT).pause(), s -> s.feed(s.children(), PARENT_NOTIFY)),
    CHILDREN_LET_GO(2, s -> s.reach(T1_CHILD_HANDSHAKE).pause(), s -> s.feed(s.children(), IDLE)),
    PARENT_ANSWERS(1, s -> s.reach(T2_PARENT_HANDSHAKE).pause(), s -> s.fromParent(CHILD_NOTIFY)),
    PARENT_CONTENDS(1, s -> s.reach(T2_PARENT_HANDSHAKE).pause(), s -> s.fromParent(PARENT_NOTIFY));

    static final Set<Trigger> TIMERS = Collections.unmodifiableSet(EnumSet.complementOf(
            EnumSet.of(PEER_ENDS_ITS_RESET, CHILDREN_ASK, CHILDREN_LET_GO, PARENT_ANSWERS, PARENT_CONTENDS)));

    static final Set<Trigger> WHILE_ASKING = Set.of(TIMEOUT_IN_T1, TIMEOUT_IN_T2, CHILDREN_LET_GO);

    final int leastPorts;

    /** A timer starts as this ends. */
    @SuppressWarnings("ImmutableEnumChecker") // The lambdas hold no state.
    final Consumer<Script> setUp;

    /** Makes the change, or awaits the timer's end. */
    @SuppressWarnings("ImmutableEnumChecker")
    final Consumer<Script> fire;

    Trigger(int leastPorts, Consumer<Script> setUp, Consumer<Script> fire) {
        this.leastPorts = leastPorts;
        this.setUp = setUp;
        this.fire = fire;
    }

    /** The coin whose wait it is, if it is one. */
    @Nullable
    Coin coin() {
        if (this == FAST_WAIT) return Coin.FAST;
        return this == SLOW_WAIT ? Coin.SLOW : null;
    }
}
