package treeid.serial.check;

import static treeid.phy.PhyState.R1_RESET_WAIT;
import static treeid.phy.PhyState.S0_SELF_ID_START;
import static treeid.phy.PhyState.T0_TREE_ID_START;
import static treeid.phy.PhyState.T1_CHILD_HANDSHAKE;
import static treeid.phy.PhyState.T2_PARENT_HANDSHAKE;
import static treeid.phy.PhyState.T3_ROOT_CONTENTION;
import static treeid.phy.Tx.CHILD_NOTIFY;
import static treeid.phy.Tx.DATA_PREFIX;
import static treeid.phy.Tx.GRANT;
import static treeid.phy.Tx.IDLE;
import static treeid.phy.Tx.PARENT_NOTIFY;
import static treeid.serial.monitor.Rule.BRANCH;
import static treeid.serial.monitor.Rule.CHILD_HANDSHAKE;
import static treeid.serial.monitor.Rule.LEAF;
import static treeid.serial.monitor.Rule.PARENT_HANDSHAKE;
import static treeid.serial.monitor.Rule.ROOT;

import java.util.List;
import treeid.phy.Tx;

/** The cases of T0, T1, T2 and S0 in which no timer ends and nobody contends. */
final class TreeCases {
    /** Outlasts any contention wait, and is far short of any time-out. */
    private static final int LONG_PAUSE_TICKS = 500;

    private TreeCases() {}

    static void addTo(CoverageGoals goals) {
        roles(goals);
        childHandshake(goals);
        parentHandshake(goals);
    }

    private static void roles(CoverageGoals goals) {
        goals.addForEachPort(
                LEAF,
                1,
                T0_TREE_ID_START,
                T1_CHILD_HANDSHAKE,
                "as a leaf",
                taken -> taken.to().children() == 0 ? taken.to().parent() : 0,
                (s, port) -> s.exactly(port).to(S0_SELF_ID_START));
        goals.addForEachPort(
                BRANCH,
                2,
                T0_TREE_ID_START,
                T1_CHILD_HANDSHAKE,
                "with this port for the parent",
                taken -> taken.to().children() == 0 ? 0 : taken.to().parent(),
                (s, port) -> s.ports(port, 2).parent(port).to(S0_SELF_ID_START));
        goals.addForEachPort(
                BRANCH,
                2,
                "T0 goes on until this child has asked",
                (s, port) -> s.allPorts()
                        .child(port)
                        .start()
                        .await(R1_RESET_WAIT)
                        .feed(s.children() & ~port, PARENT_NOTIFY)
                        .pause()
                        .feed(port, PARENT_NOTIFY)
                        .await(T1_CHILD_HANDSHAKE));
        goals.add(BRANCH, 3, "children that ask one by one", s -> {
            s.allPorts().start().await(R1_RESET_WAIT);
            for (int left = s.children(); left != 0; ) {
                int next = s.anyOf(left);
                s.pause().feed(next, PARENT_NOTIFY);
                left &= ~next;
            }
            s.await(T1_CHILD_HANDSHAKE).finish();
        });
        goals.add(BRANCH, 3, "a child that stays marked when its notify is withdrawn or repeated", s -> {
            int first = s.ports(3).anyOf(s.children());
            s.start().await(R1_RESET_WAIT).pause();
            for (int again = 0; again < 2; again++)
                s.feed(first, PARENT_NOTIFY).pause().feed(first, IDLE).pause();
            s.feed(s.children() & ~first, PARENT_NOTIFY)
                    .await(T1_CHILD_HANDSHAKE)
                    .finish();
        });
        for (Tx drive : List.of(CHILD_NOTIFY, DATA_PREFIX, GRANT))
            goals.add(
                    BRANCH,
                    2,
                    drive.standardName() + " from a peer in T0",
                    s -> s.ports(2)
                            .start()
                            .await(R1_RESET_WAIT)
                            .pause()
                            .feed(s.connected(), drive)
                            .pause()
                            .feed(s.parent(), IDLE)
                            .feed(s.children(), PARENT_NOTIFY)
                            .await(T1_CHILD_HANDSHAKE));
        goals.add(
                ROOT,
                2,
                "T0 to T1, when all peers ask at once",
                s -> s.allPorts()
                        .root()
                        .start()
                        .await(R1_RESET_WAIT)
                        .pause()
                        .feed(s.connected(), PARENT_NOTIFY)
                        .await(T1_CHILD_HANDSHAKE)
                        .pause()
                        .finish());
        goals.add(
                ROOT,
                1,
                "T0 to T1, when all peers have asked before R1",
                s -> s.ports(1)
                        .root()
                        .start()
                        .feed(s.connected(), PARENT_NOTIFY)
                        .await(T1_CHILD_HANDSHAKE)
                        .pause()
                        .finish());
        goals.add(
                ROOT,
                1,
                "T0 to T1, when the only peer has asked before R1",
                s -> s.leaf().root().to(S0_SELF_ID_START));
        goals.add(
                ROOT,
                3,
                "T0 to T1, when the last two peers ask at once",
                s -> s.ports(3)
                        .root()
                        .start()
                        .await(R1_RESET_WAIT)
                        .then(script -> {
                            int last = s.anyOf(s.connected());
                            last |= s.anyOf(s.connected() & ~last);
                            s.feed(s.connected() & ~last, PARENT_NOTIFY).pause().feed(last, PARENT_NOTIFY);
                        })
                        .await(T1_CHILD_HANDSHAKE)
                        .finish());
    }

    private static void childHandshake(CoverageGoals goals) {
        goals.addForEachPort(CHILD_HANDSHAKE, 1, "T1 to T2, when this child lets go last", (s, port) -> {
            s.ports(port, Math.min(3, goals.portCount())).child(port);
            if (s.between(0, 1) == 0) s.root();
            s.to(T1_CHILD_HANDSHAKE)
                    .feed(s.children() & ~port, IDLE)
                    .feed(s.parent(), CHILD_NOTIFY)
                    .pause()
                    .feed(port, IDLE)
                    .await(S0_SELF_ID_START);
        });
        goals.add(
                CHILD_HANDSHAKE,
                1,
                "T2 to S0, as a root whose children are slow",
                s -> s.ports(1)
                        .root()
                        .to(T1_CHILD_HANDSHAKE)
                        .pass(LONG_PAUSE_TICKS)
                        .finish()
                        .pass(LONG_PAUSE_TICKS));
        goals.add(
                CHILD_HANDSHAKE,
                2,
                "a root whose children let go one after another",
                s -> s.ports(2)
                        .root()
                        .to(T1_CHILD_HANDSHAKE)
                        .feed(s.anyOf(s.connected()), IDLE)
                        .pause()
                        .finish());
        goals.add(
                CHILD_HANDSHAKE,
                2,
                "a parent that answers before any child has let go",
                s -> s.ports(2)
                        .to(T1_CHILD_HANDSHAKE)
                        .feed(s.parent(), CHILD_NOTIFY)
                        .pause()
                        .letGo()
                        .await(S0_SELF_ID_START));
        goals.add(
                CHILD_HANDSHAKE,
                2,
                "a parent that contends before the children have let go",
                s -> s.ports(2)
                        .to(T1_CHILD_HANDSHAKE)
                        .feed(s.parent(), PARENT_NOTIFY)
                        .pause()
                        .feed(s.children(), IDLE)
                        .await(T3_ROOT_CONTENTION)
                        .feed(s.parent(), IDLE)
                        .await(T2_PARENT_HANDSHAKE)
                        .accept());
    }

    private static void parentHandshake(CoverageGoals goals) {
        goals.addForEachPort(
                PARENT_HANDSHAKE,
                1,
                T2_PARENT_HANDSHAKE,
                S0_SELF_ID_START,
                "on the parent's answer",
                taken -> taken.from().parent(),
                (s, port) -> s.ports(port, 1)
                        .parent(port)
                        .to(T2_PARENT_HANDSHAKE)
                        .pause()
                        .accept());
        goals.add(
                PARENT_HANDSHAKE,
                1,
                "a leaf whose parent is slow",
                s -> s.leaf().to(T2_PARENT_HANDSHAKE).pass(LONG_PAUSE_TICKS).accept());
        goals.add(
                PARENT_HANDSHAKE,
                2,
                "a branch whose parent is slow",
                s -> s.ports(2).to(T2_PARENT_HANDSHAKE).pass(LONG_PAUSE_TICKS).accept());
        goals.add(
                PARENT_HANDSHAKE,
                1,
                "TX_GRANT from the parent in T2",
                s -> s.ports(1)
                        .to(T2_PARENT_HANDSHAKE)
                        .feed(s.parent(), GRANT)
                        .pause()
                        .accept());
        goals.add(
                PARENT_HANDSHAKE,
                1,
                "S0 goes on whatever notifies come",
                s -> s.ports(1)
                        .to(S0_SELF_ID_START)
                        .pass(LONG_PAUSE_TICKS)
                        .feed(s.parent(), IDLE)
                        .pause()
                        .feed(s.connected(), PARENT_NOTIFY)
                        .pause());
    }
}
