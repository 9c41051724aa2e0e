package treeid.serial.check;

import static treeid.phy.PhyState.R0_RESET_START;
import static treeid.phy.PhyState.R1_RESET_WAIT;
import static treeid.phy.PhyState.S0_SELF_ID_START;
import static treeid.phy.PhyState.T1_CHILD_HANDSHAKE;
import static treeid.phy.PhyState.T2_PARENT_HANDSHAKE;
import static treeid.phy.PhyState.T3_ROOT_CONTENTION;
import static treeid.phy.Tx.GRANT;
import static treeid.phy.Tx.IDLE;
import static treeid.phy.Tx.PARENT_NOTIFY;
import static treeid.serial.monitor.Rule.FORCE_ROOT;
import static treeid.serial.monitor.Rule.LOOP_TIMEOUT;
import static treeid.serial.monitor.Rule.STATE_TIMEOUT;

import java.util.List;
import java.util.function.Consumer;
import treeid.phy.Tx;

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
        goals.add(FORCE_ROOT, "a leaf that asks after the hold-off, in two elections", s -> {
            s.leaf().forceRoot(true).to(S0_SELF_ID_START);
            s.reset(s.parent()).reach(T2_PARENT_HANDSHAKE).rounds(1).accept();
        });
        goals.add(FORCE_ROOT, "a branch whose children ask during the hold-off", s -> {
            s.ports(2).forceRoot(true).to(R1_RESET_WAIT);
            s.pass(s.between(2000, 4000)).childrenAsk().finish();
        });
        goals.add(FORCE_ROOT, "a branch whose children ask after the hold-off", s -> {
            s.ports(2).forceRoot(true).to(R1_RESET_WAIT);
            s.pass(8300).childrenAsk().finish();
        });
        goals.add(FORCE_ROOT, "a hold-off that a reset cuts short", s -> {
            s.leaf().forceRoot(true).to(R1_RESET_WAIT);
            s.pass(3000).reset(s.parent()).reach(S0_SELF_ID_START);
        });
        goals.addForEachPort(FORCE_ROOT, "T0 to T1, when the last peer asks during the hold-off", (s, port) -> {
            s.ports(port, 1).root().forceRoot(true).to(R1_RESET_WAIT).feed(s.connected() & ~port, PARENT_NOTIFY);
            s.pass(s.between(30, 4000)).feed(port, PARENT_NOTIFY).await(T1_CHILD_HANDSHAKE);
        });
    }

    private static void loopTimeout(CoverageGoals goals) {
        goals.add(LOOP_TIMEOUT, "T0 goes on after CONFIG_TIMEOUT, and ends when the peers ask", s -> {
            s.ports(2).to(R1_RESET_WAIT).pass(70_000).childrenAsk().finish();
        });
        goals.add(STATE_TIMEOUT, "T2 to R0, after the Loop flag was set", s -> {
            s.ports(2).to(R1_RESET_WAIT).pass(9000);
            s.childrenAsk().letGo().await(R0_RESET_START);
        });
        goals.add(LOOP_TIMEOUT, "a child that asks half-way to CONFIG_TIMEOUT", s -> {
            s.ports(3).powerUp(true).await(R1_RESET_WAIT);
            s.pass(4000).feed(s.anyOf(s.connected()), PARENT_NOTIFY).pass(5000);
        });
        goals.add(LOOP_TIMEOUT, "CONFIG_TIMEOUT with force_root", s -> {
            s.ports(2).forceRoot(true).powerUp(true).await(R1_RESET_WAIT).pass(13_000);
        });
        goals.add(LOOP_TIMEOUT, "T0 is left just before CONFIG_TIMEOUT", s -> {
            s.ports(2).to(R1_RESET_WAIT).pass(8100);
            s.childrenAsk().pass(500).finish();
        });
        goals.add(LOOP_TIMEOUT, "CONFIG_TIMEOUT starts anew after a reset", s -> {
            s.ports(2).to(R1_RESET_WAIT).pass(LINGER_TICKS);
            s.reset(s.parent()).await(R1_RESET_WAIT).pass(9000);
        });
    }

    /** Each lingers in the state before, since the timer must start anew. */
    private static void stateTimeout(CoverageGoals goals) {
        timesOut(goals, "T1 to R0, as root", s -> s.ports(1).root().to(T1_CHILD_HANDSHAKE));
        timesOut(goals, "T1 to R0, as a branch", s -> {
            s.ports(2).to(R1_RESET_WAIT).pass(LINGER_TICKS).childrenAsk();
        });
        timesOut(goals, "T1 to R0, after a win", s -> {
            s.ports(1).to(T2_PARENT_HANDSHAKE).pass(LINGER_TICKS).win();
        });
        timesOut(goals, "T2 to R0, as a branch", s -> {
            s.ports(2).to(T1_CHILD_HANDSHAKE).pass(LINGER_TICKS).letGo();
        });
        timesOut(goals, "T2 to R0, after a round", s -> {
            s.ports(1).to(T2_PARENT_HANDSHAKE).pass(LINGER_TICKS).rounds(1);
        });
        timesOut(goals, "T2 to R0, while the line keeps changing", s -> {
            s.ports(1).to(T2_PARENT_HANDSHAKE);
            for (Tx drive : List.of(GRANT, IDLE, GRANT)) s.pass(2700).fromParent(drive);
        });
        timesOut(goals, "S0 to R0, as a child", s -> {
            s.ports(1).to(T2_PARENT_HANDSHAKE).pass(LINGER_TICKS);
            s.accept().fromParent(IDLE);
        });
        goals.add(STATE_TIMEOUT, "S0 to R0, as root", s -> {
            s.ports(1).root().to(T1_CHILD_HANDSHAKE).pass(LINGER_TICKS);
            s.finish().pass(BEYOND_TIMEOUT_TICKS);
        });
        goals.add(STATE_TIMEOUT, "no time-out in T3", s -> {
            s.ports(1).to(T3_ROOT_CONTENTION).stall().pass(BEYOND_TIMEOUT_TICKS);
            s.fromParent(IDLE).await(T2_PARENT_HANDSHAKE);
        });
    }

    /** The rig must reset where the script leaves it, and then begin another election. */
    private static void timesOut(CoverageGoals goals, String name, Consumer<Script> script) {
        goals.add(STATE_TIMEOUT, name, s -> {
            s.then(script).await(R0_RESET_START);
            s.feed(s.connected(), IDLE).anyRoles().reach(T1_CHILD_HANDSHAKE);
        });
    }
}
