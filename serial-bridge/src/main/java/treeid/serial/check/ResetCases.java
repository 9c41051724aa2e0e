package treeid.serial.check;

import static treeid.phy.PhyState.A0_IDLE;
import static treeid.phy.PhyState.R0_RESET_START;
import static treeid.phy.PhyState.R1_RESET_WAIT;
import static treeid.phy.PhyState.S0_SELF_ID_START;
import static treeid.phy.PhyState.T0_TREE_ID_START;
import static treeid.phy.PhyState.T1_CHILD_HANDSHAKE;
import static treeid.phy.PhyState.T2_PARENT_HANDSHAKE;
import static treeid.phy.PhyState.T3_ROOT_CONTENTION;
import static treeid.phy.Tx.BUS_RESET;
import static treeid.phy.Tx.CHILD_NOTIFY;
import static treeid.phy.Tx.DATA_PREFIX;
import static treeid.phy.Tx.GRANT;
import static treeid.phy.Tx.IDLE;
import static treeid.phy.Tx.PARENT_NOTIFY;
import static treeid.serial.monitor.Rule.BRANCH;
import static treeid.serial.monitor.Rule.RESET_LENGTH;
import static treeid.serial.monitor.Rule.RESET_SPREAD;
import static treeid.serial.monitor.Rule.RESET_WAIT;

import java.util.List;
import treeid.phy.PhyState;
import treeid.phy.Tx;
import treeid.serial.check.CoverageGoals.Shown;
import treeid.serial.monitor.Transition;

/** The cases of R0 and R1, and of a reset in each other state. */
final class ResetCases {
    private ResetCases() {}

    static void addTo(CoverageGoals goals) {
        goals.add(RESET_LENGTH, "R0 to R1, on all ports", s -> s.allPorts(1).to(R1_RESET_WAIT));
        goals.add(RESET_LENGTH, "a peer's reset that begins and ends during R0", s -> {
            s.ports(1).start().pass(s.between(100, 4000)).feed(s.anyOf(s.connected()), BUS_RESET);
            s.pass(s.between(100, 4000)).feed(s.connected(), IDLE).await(R1_RESET_WAIT);
        });
        goals.add(RESET_LENGTH, "notifies during R0", s -> {
            s.ports(1).start();
            for (Tx drive : List.of(PARENT_NOTIFY, CHILD_NOTIFY, IDLE))
                s.pause().feed(s.connected(), drive);
            s.await(R1_RESET_WAIT);
        });
        spread(goals);
        resetWait(goals);
    }

    private static void spread(CoverageGoals goals) {
        goals.addForEachPort(RESET_SPREAD, resetFrom(A0_IDLE), "on a peer's reset", (s, port) -> {
            s.ports(port, 1).powerUp(false).pause().reset(port).await(R1_RESET_WAIT);
        });
        for (PhyState state : Script.DEPTHS) {
            goals.addForEachPort(RESET_SPREAD, resetFrom(state), "on a peer's reset", (s, port) -> {
                s.ports(port, Math.min(2, goals.portCount()));
                // A node with one port rests in T0 only with force_root, and in T1 only as root.
                if (goals.portCount() == 1 && state == T0_TREE_ID_START) s.forceRoot(true);
                if (goals.portCount() == 1 && state == T1_CHILD_HANDSHAKE) s.root();
                s.to(state);
                (state == T3_ROOT_CONTENTION ? s.pass(s.between(1, 4)) : s.pause()).reset(port);
            });
        }
        if (goals.portCount() > 1) {
            goals.addForEachPort(BRANCH, "a child that is the parent after a reset in each state", (s, port) -> {
                s.exactly(port | s.anyOf(((1 << goals.portCount()) - 1) & ~port));
                s.powerUp(true).await(R0_RESET_START);
                for (PhyState state : List.of(T2_PARENT_HANDSHAKE, T3_ROOT_CONTENTION, S0_SELF_ID_START)) {
                    s.child(port).reach(state).reset(s.parent());
                    s.parent(port).reach(T1_CHILD_HANDSHAKE).reset(port);
                }
            });
        }
        goals.add(RESET_SPREAD, "a reset in T3 after the wait", s -> {
            s.ports(1).to(T3_ROOT_CONTENTION).stall().pass(200).reset(s.anyOf(s.connected()));
        });
        goals.add(RESET_SPREAD, "two child notifies that mix to BUS_RESET", s -> {
            s.ports(1).root().to(T1_CHILD_HANDSHAKE).pause();
            s.feed(s.anyOf(s.connected()), CHILD_NOTIFY).await(R0_RESET_START);
        });
    }

    private static Shown resetFrom(PhyState state) {
        return new Shown(state, R0_RESET_START, Transition::ports);
    }

    private static void resetWait(CoverageGoals goals) {
        goals.addForEachPort(RESET_WAIT, "R1 to T0, when the last peer ends its reset", (s, port) -> {
            s.ports(port, 1).start().feed(port, BUS_RESET).feed(s.children() & ~port, PARENT_NOTIFY);
            s.await(R1_RESET_WAIT).pause();
            s.feed(port, port == s.parent() ? IDLE : PARENT_NOTIFY).await(T1_CHILD_HANDSHAKE);
        });
        for (Tx drive : List.of(CHILD_NOTIFY, DATA_PREFIX, GRANT)) {
            goals.add(RESET_WAIT, drive.standardName() + " from a peer in R1", s -> {
                s.leaf().start().fromParent(drive).await(R1_RESET_WAIT).pause();
                s.fromParent(IDLE).await(T1_CHILD_HANDSHAKE);
            });
        }
        goals.add(RESET_WAIT, "a reset that moves to another port in R1", s -> {
            int other = s.ports(2).anyOf(s.children());
            s.start().fromParent(BUS_RESET).await(R1_RESET_WAIT).pause();
            s.feed(other, BUS_RESET).pause().fromParent(IDLE).pause().childrenAsk();
        });
        goals.add(RESET_WAIT, "a notify that is withdrawn in R1", s -> {
            int late = s.ports(2).anyOf(s.children());
            s.start().feed(late, BUS_RESET).fromParent(PARENT_NOTIFY).await(R1_RESET_WAIT);
            s.pause().fromParent(IDLE).pause().childrenAsk();
        });
        goals.add(RESET_WAIT, "a peer that ends its reset just before RESET_WAIT", s -> {
            s.leaf().start().fromParent(BUS_RESET).await(R1_RESET_WAIT);
            s.pass(8170).fromParent(IDLE).await(T1_CHILD_HANDSHAKE);
        });
        for (Tx drive : List.of(BUS_RESET, CHILD_NOTIFY)) {
            goals.add(RESET_WAIT, "R1 to R0, at RESET_WAIT, five times under " + drive.standardName(), s -> {
                s.ports(1).start().feed(s.anyOf(s.connected()), drive);
                for (int time = 0; time < 5; time++) s.await(R1_RESET_WAIT).await(R0_RESET_START);
                s.feed(s.connected(), IDLE).reach(S0_SELF_ID_START);
            });
        }
    }
}
