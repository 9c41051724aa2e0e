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
import treeid.serial.check.CoverageGoals.Shown;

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
        goals.addForEachPort(LEAF, asksForAParent(true), "as a leaf", (s, port) -> {
            s.exactly(port).to(S0_SELF_ID_START);
        });
        goals.addForEachPort(BRANCH, asksForAParent(false), "with this port for the parent", (s, port) -> {
            s.ports(port, 2).parent(port).to(S0_SELF_ID_START);
        });
        goals.addForEachPort(BRANCH, "T0 goes on until this child has asked", (s, port) -> {
            s.allPorts(2).child(port).to(R1_RESET_WAIT).feed(s.children() & ~port, PARENT_NOTIFY);
            s.pause().feed(port, PARENT_NOTIFY).await(T1_CHILD_HANDSHAKE);
        });
        goals.add(BRANCH, "children that ask one by one", s -> {
            s.allPorts(3).to(R1_RESET_WAIT);
            for (int left = s.children(); left != 0; ) {
                int next = s.anyOf(left);
                s.pause().feed(next, PARENT_NOTIFY);
                left &= ~next;
            }
            s.await(T1_CHILD_HANDSHAKE).finish();
        });
        goals.add(BRANCH, "a child that stays marked when its notify is withdrawn or repeated", s -> {
            int first = s.ports(3).anyOf(s.children());
            s.to(R1_RESET_WAIT).pause();
            for (int again = 0; again < 2; again++)
                s.feed(first, PARENT_NOTIFY).pause().feed(first, IDLE).pause();
            s.feed(s.children() & ~first, PARENT_NOTIFY)
                    .await(T1_CHILD_HANDSHAKE)
                    .finish();
        });
        for (Tx drive : List.of(CHILD_NOTIFY, DATA_PREFIX, GRANT)) {
            goals.add(BRANCH, drive.standardName() + " from a peer in T0", s -> {
                s.ports(2).to(R1_RESET_WAIT).pause();
                s.feed(s.connected(), drive).pause().fromParent(IDLE).childrenAsk();
            });
        }
        goals.add(ROOT, "T0 to T1, when all peers ask at once", s -> {
            s.allPorts(2).root().to(R1_RESET_WAIT).pause();
            s.childrenAsk().pause().finish();
        });
        goals.add(ROOT, "T0 to T1, when all peers have asked before R1", s -> {
            s.ports(1).root().start().childrenAsk().pause().finish();
        });
        goals.add(ROOT, "T0 to T1, when the only peer has asked before R1", s -> {
            s.leaf().root().to(S0_SELF_ID_START);
        });
        goals.add(ROOT, "T0 to T1, when the last two peers ask at once", s -> {
            int last = s.ports(3).root().to(R1_RESET_WAIT).anyOf(s.connected());
            last |= s.anyOf(s.connected() & ~last);
            s.feed(s.connected() & ~last, PARENT_NOTIFY).pause();
            s.feed(last, PARENT_NOTIFY).await(T1_CHILD_HANDSHAKE).finish();
        });
    }

    private static Shown asksForAParent(boolean asLeaf) {
        return new Shown(
                T0_TREE_ID_START,
                T1_CHILD_HANDSHAKE,
                taken -> (taken.to().children() == 0) == asLeaf ? taken.to().parent() : 0);
    }

    private static void childHandshake(CoverageGoals goals) {
        goals.addForEachPort(CHILD_HANDSHAKE, "T1 to T2, when this child lets go last", (s, port) -> {
            s.ports(port, Math.min(3, goals.portCount())).child(port);
            if (s.between(0, 1) == 0) s.root();
            s.to(T1_CHILD_HANDSHAKE).feed(s.children() & ~port, IDLE).fromParent(CHILD_NOTIFY);
            s.pause().feed(port, IDLE).await(S0_SELF_ID_START);
        });
        goals.add(CHILD_HANDSHAKE, "T2 to S0, as a root whose children are slow", s -> {
            s.ports(1).root().to(T1_CHILD_HANDSHAKE);
            s.pass(LONG_PAUSE_TICKS).finish().pass(LONG_PAUSE_TICKS);
        });
        goals.add(CHILD_HANDSHAKE, "a root whose children let go one after another", s -> {
            s.ports(2).root().to(T1_CHILD_HANDSHAKE);
            s.feed(s.anyOf(s.connected()), IDLE).pause().finish();
        });
        goals.add(CHILD_HANDSHAKE, "a parent that answers before any child has let go", s -> {
            s.ports(2).to(T1_CHILD_HANDSHAKE).fromParent(CHILD_NOTIFY);
            s.pause().letGo().await(S0_SELF_ID_START);
        });
        goals.add(CHILD_HANDSHAKE, "a parent that contends before the children have let go", s -> {
            s.ports(2).to(T1_CHILD_HANDSHAKE).fromParent(PARENT_NOTIFY);
            s.pause().feed(s.children(), IDLE).await(T3_ROOT_CONTENTION);
            s.fromParent(IDLE).await(T2_PARENT_HANDSHAKE).accept();
        });
    }

    private static void parentHandshake(CoverageGoals goals) {
        Shown accepted = new Shown(
                T2_PARENT_HANDSHAKE, S0_SELF_ID_START, taken -> taken.from().parent());
        goals.addForEachPort(PARENT_HANDSHAKE, accepted, "on the parent's answer", (s, port) -> {
            s.ports(port, 1).parent(port).to(T2_PARENT_HANDSHAKE);
            s.pause().accept();
        });
        goals.add(PARENT_HANDSHAKE, "a leaf whose parent is slow", s -> {
            s.leaf().to(T2_PARENT_HANDSHAKE).pass(LONG_PAUSE_TICKS).accept();
        });
        goals.add(PARENT_HANDSHAKE, "a branch whose parent is slow", s -> {
            s.ports(2).to(T2_PARENT_HANDSHAKE).pass(LONG_PAUSE_TICKS).accept();
        });
        goals.add(PARENT_HANDSHAKE, "TX_GRANT from the parent in T2", s -> {
            s.ports(1).to(T2_PARENT_HANDSHAKE);
            s.fromParent(GRANT).pause().accept();
        });
        goals.add(PARENT_HANDSHAKE, "S0 goes on whatever notifies come", s -> {
            s.ports(1).to(S0_SELF_ID_START).pass(LONG_PAUSE_TICKS);
            s.fromParent(IDLE).pause().feed(s.connected(), PARENT_NOTIFY).pause();
        });
    }
}
