package treeid.serial.check;

import static treeid.phy.PhyState.R0_RESET_START;
import static treeid.phy.PhyState.R1_RESET_WAIT;
import static treeid.phy.PhyState.S0_SELF_ID_START;
import static treeid.phy.PhyState.T1_CHILD_HANDSHAKE;
import static treeid.phy.PhyState.T2_PARENT_HANDSHAKE;
import static treeid.phy.PhyState.T3_ROOT_CONTENTION;
import static treeid.phy.Tx.CHILD_NOTIFY;
import static treeid.phy.Tx.GRANT;
import static treeid.phy.Tx.IDLE;
import static treeid.phy.Tx.PARENT_NOTIFY;
import static treeid.serial.monitor.Rule.FORCE_ROOT;
import static treeid.serial.monitor.Rule.LOOP_TIMEOUT;
import static treeid.serial.monitor.Rule.STATE_TIMEOUT;

/** The cases of FORCE_ROOT_TIMEOUT, CONFIG_TIMEOUT and MAX_ARB_STATE_TIME. */
final class TimerCases {
    /** Short of every time-out but FORCE_ROOT_TIMEOUT; two of them in a row are longer than CONFIG_TIMEOUT. */
    private static final int LINGER_TICKS = 7000;

    /** Longer than any legal MAX_ARB_STATE_TIME. */
    private static final int BEYOND_TIMEOUT_TICKS = 21_000;

    private TimerCases() {}

    static void addTo(CoverageGoals goals) {
        forceRoot(goals);
        loopTimeout(goals);
        stateTimeout(goals);
    }

    private static void forceRoot(CoverageGoals goals) {
        goals.add(
                FORCE_ROOT,
                1,
                "a leaf that asks after the hold-off, in two elections",
                s -> s.leaf()
                        .forceRoot()
                        .to(S0_SELF_ID_START)
                        .reset(s.parent())
                        .reach(T2_PARENT_HANDSHAKE)
                        .rounds(1)
                        .accept());
        goals.add(
                FORCE_ROOT,
                2,
                "a branch whose children ask during the hold-off",
                s -> s.ports(2)
                        .forceRoot()
                        .start()
                        .await(R1_RESET_WAIT)
                        .pass(s.between(2000, 4000))
                        .feed(s.children(), PARENT_NOTIFY)
                        .await(T1_CHILD_HANDSHAKE)
                        .finish());
        goals.add(
                FORCE_ROOT,
                2,
                "a branch whose children ask after the hold-off",
                s -> s.ports(2)
                        .forceRoot()
                        .start()
                        .await(R1_RESET_WAIT)
                        .pass(8300)
                        .feed(s.children(), PARENT_NOTIFY)
                        .await(T1_CHILD_HANDSHAKE)
                        .finish());
        goals.add(
                FORCE_ROOT,
                1,
                "a hold-off that a reset cuts short",
                s -> s.leaf()
                        .forceRoot()
                        .start()
                        .await(R1_RESET_WAIT)
                        .pass(3000)
                        .reset(s.parent())
                        .reach(S0_SELF_ID_START));
        goals.addForEachPort(
                FORCE_ROOT,
                1,
                "T0 to T1, when the last peer asks during the hold-off",
                (s, port) -> s.ports(port, 1)
                        .root()
                        .forceRoot()
                        .start()
                        .await(R1_RESET_WAIT)
                        .feed(s.connected() & ~port, PARENT_NOTIFY)
                        .pass(s.between(30, 4000))
                        .feed(port, PARENT_NOTIFY)
                        .await(T1_CHILD_HANDSHAKE));
    }

    private static void loopTimeout(CoverageGoals goals) {
        goals.add(
                LOOP_TIMEOUT,
                2,
                "T0 goes on after CONFIG_TIMEOUT, and ends when the peers ask",
                s -> s.ports(2)
                        .start()
                        .await(R1_RESET_WAIT)
                        .pass(70_000)
                        .feed(s.children(), PARENT_NOTIFY)
                        .await(T1_CHILD_HANDSHAKE)
                        .finish());
        goals.add(
                STATE_TIMEOUT,
                2,
                "T2 to R0, after the Loop flag was set",
                s -> s.ports(2)
                        .start()
                        .await(R1_RESET_WAIT)
                        .pass(9000)
                        .feed(s.children(), PARENT_NOTIFY)
                        .await(T1_CHILD_HANDSHAKE)
                        .letGo()
                        .await(R0_RESET_START));
        goals.add(
                LOOP_TIMEOUT,
                3,
                "a child that asks half-way to CONFIG_TIMEOUT",
                s -> s.ports(3)
                        .powerUp(true)
                        .await(R1_RESET_WAIT)
                        .pass(4000)
                        .feed(s.anyOf(s.connected()), PARENT_NOTIFY)
                        .pass(5000));
        goals.add(
                LOOP_TIMEOUT,
                2,
                "CONFIG_TIMEOUT with force_root",
                s -> s.ports(2).forceRoot().powerUp(true).await(R1_RESET_WAIT).pass(13_000));
        goals.add(
                LOOP_TIMEOUT,
                2,
                "T0 is left just before CONFIG_TIMEOUT",
                s -> s.ports(2)
                        .start()
                        .await(R1_RESET_WAIT)
                        .pass(8100)
                        .feed(s.children(), PARENT_NOTIFY)
                        .await(T1_CHILD_HANDSHAKE)
                        .pass(500)
                        .finish());
        goals.add(
                LOOP_TIMEOUT,
                2,
                "CONFIG_TIMEOUT starts anew after a reset",
                s -> s.ports(2)
                        .start()
                        .await(R1_RESET_WAIT)
                        .pass(LINGER_TICKS)
                        .reset(s.parent())
                        .await(R1_RESET_WAIT)
                        .pass(9000));
    }

    /** Each lingers in the state before, since the timer must start anew. */
    private static void stateTimeout(CoverageGoals goals) {
        goals.add(
                STATE_TIMEOUT,
                1,
                "T1 to R0, as root",
                s -> timesOut(s.ports(1).root().to(T1_CHILD_HANDSHAKE)));
        goals.add(
                STATE_TIMEOUT,
                2,
                "T1 to R0, as a branch",
                s -> timesOut(s.ports(2)
                        .start()
                        .await(R1_RESET_WAIT)
                        .pass(LINGER_TICKS)
                        .feed(s.children(), PARENT_NOTIFY)
                        .await(T1_CHILD_HANDSHAKE)));
        goals.add(
                STATE_TIMEOUT,
                1,
                "T1 to R0, after a win",
                s -> timesOut(
                        s.ports(1).to(T2_PARENT_HANDSHAKE).pass(LINGER_TICKS).win()));

        goals.add(
                STATE_TIMEOUT,
                2,
                "T2 to R0, as a branch",
                s -> timesOut(
                        s.ports(2).to(T1_CHILD_HANDSHAKE).pass(LINGER_TICKS).letGo()));
        goals.add(
                STATE_TIMEOUT,
                1,
                "T2 to R0, after a round",
                s -> timesOut(
                        s.ports(1).to(T2_PARENT_HANDSHAKE).pass(LINGER_TICKS).rounds(1)));
        goals.add(STATE_TIMEOUT, 1, "T2 to R0, while the line keeps changing", s -> {
            s.ports(1).to(T2_PARENT_HANDSHAKE);
            for (int change = 0; change < 3; change++) s.pass(2700).feed(s.parent(), change % 2 == 0 ? GRANT : IDLE);
            timesOut(s);
        });
        goals.add(
                STATE_TIMEOUT,
                1,
                "S0 to R0, as a child",
                s -> timesOut(s.ports(1)
                        .to(T2_PARENT_HANDSHAKE)
                        .pass(LINGER_TICKS)
                        .accept()
                        .feed(s.parent(), IDLE)));
        goals.add(
                STATE_TIMEOUT,
                1,
                "S0 to R0, as root",
                s -> s.ports(1)
                        .root()
                        .to(T1_CHILD_HANDSHAKE)
                        .pass(LINGER_TICKS)
                        .finish()
                        .pass(BEYOND_TIMEOUT_TICKS));
        goals.add(
                STATE_TIMEOUT,
                1,
                "no time-out in T3",
                s -> s.ports(1)
                        .to(T3_ROOT_CONTENTION)
                        .feed(s.parent(), CHILD_NOTIFY)
                        .pass(BEYOND_TIMEOUT_TICKS)
                        .feed(s.parent(), IDLE)
                        .await(T2_PARENT_HANDSHAKE));
    }

    private static void timesOut(Script script) {
        script.await(R0_RESET_START).feed(script.connected(), IDLE).anyRoles().reach(T1_CHILD_HANDSHAKE);
    }
}
