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
import java.util.stream.IntStream;
import treeid.phy.PhyState;
import treeid.phy.Tx;
import treeid.serial.monitor.Transition;

/** The cases of R0 and R1, and of a reset in each other state. */
final class ResetCases {
    private ResetCases() {}

    static void addTo(CoverageGoals goals) {
        goals.add(
                RESET_LENGTH,
                1,
                "R0 to R1, on all ports",
                s -> s.allPorts().start().await(R1_RESET_WAIT));
        goals.add(
                RESET_LENGTH,
                1,
                "a peer's reset that begins and ends during R0",
                s -> s.ports(1)
                        .start()
                        .pass(s.between(100, 4000))
                        .feed(s.anyOf(s.connected()), BUS_RESET)
                        .pass(s.between(100, 4000))
                        .feed(s.connected(), IDLE)
                        .await(R1_RESET_WAIT));
        goals.add(
                RESET_LENGTH,
                1,
                "notifies during R0",
                s -> s.ports(1)
                        .start()
                        .pause()
                        .feed(s.connected(), PARENT_NOTIFY)
                        .pause()
                        .feed(s.connected(), CHILD_NOTIFY)
                        .pause()
                        .feed(s.connected(), IDLE)
                        .await(R1_RESET_WAIT));
        spread(goals);
        resetWait(goals);
    }

    private static void spread(CoverageGoals goals) {
        goals.addForEachPort(
                RESET_SPREAD,
                1,
                A0_IDLE,
                R0_RESET_START,
                "on a peer's reset",
                Transition::ports,
                (s, port) -> s.ports(port, 1).powerUp(false).pause().reset(port).await(R1_RESET_WAIT));
        for (PhyState state : Script.DEPTHS) {
            int least = Math.min(2, goals.portCount());
            goals.addForEachPort(
                    RESET_SPREAD,
                    1,
                    state,
                    R0_RESET_START,
                    "on a peer's reset",
                    Transition::ports,
                    (s, port) -> resetIn(s.ports(port, least), state, port));
        }

        goals.addForEachPort(BRANCH, 2, "a child that is the parent after a reset in each state", (s, port) -> {
            s.exactly(port | s.anyOf(((1 << goals.portCount()) - 1) & ~port))
                    .powerUp(true)
                    .await(R0_RESET_START);
            for (PhyState state : List.of(T2_PARENT_HANDSHAKE, T3_ROOT_CONTENTION, S0_SELF_ID_START))
                s.child(port)
                        .reach(state)
                        .reset(s.parent())
                        .parent(port)
                        .reach(T1_CHILD_HANDSHAKE)
                        .reset(port);
        });
        goals.add(
                RESET_SPREAD,
                1,
                "a reset in T3 after the wait",
                s -> s.ports(1)
                        .to(T3_ROOT_CONTENTION)
                        .feed(s.parent(), CHILD_NOTIFY)
                        .pass(200)
                        .reset(s.anyOf(s.connected())));
        goals.add(
                RESET_SPREAD,
                1,
                "two child notifies that mix to BUS_RESET",
                s -> s.ports(1)
                        .root()
                        .to(T1_CHILD_HANDSHAKE)
                        .pause()
                        .feed(s.anyOf(s.connected()), CHILD_NOTIFY)
                        .await(R0_RESET_START));
    }

    /** A node with one port rests in T0 only with force_root, and in T1 only as root. */
    private static Script resetIn(Script script, PhyState state, int port) {
        if (Integer.bitCount(script.connected()) == 1 && state == T0_TREE_ID_START) script.forceRoot();
        if (Integer.bitCount(script.connected()) == 1 && state == T1_CHILD_HANDSHAKE) script.root();
        script.to(state);
        return (state == T3_ROOT_CONTENTION ? script.pass(script.between(1, 4)) : script.pause()).reset(port);
    }

    private static void resetWait(CoverageGoals goals) {
        goals.addForEachPort(
                RESET_WAIT,
                1,
                "R1 to T0, when the last peer ends its reset",
                (s, port) -> s.ports(port, 1)
                        .start()
                        .feed(port, BUS_RESET)
                        .feed(s.children() & ~port, PARENT_NOTIFY)
                        .await(R1_RESET_WAIT)
                        .pause()
                        .feed(port, port == s.parent() ? IDLE : PARENT_NOTIFY)
                        .await(T1_CHILD_HANDSHAKE));
        for (Tx drive : List.of(CHILD_NOTIFY, DATA_PREFIX, GRANT))
            goals.add(
                    RESET_WAIT,
                    1,
                    drive.standardName() + " from a peer in R1",
                    s -> s.leaf()
                            .start()
                            .feed(s.parent(), drive)
                            .await(R1_RESET_WAIT)
                            .pause()
                            .feed(s.parent(), IDLE)
                            .await(T1_CHILD_HANDSHAKE));
        goals.add(RESET_WAIT, 2, "a reset that moves to another port in R1", s -> {
            int other = s.ports(2).anyOf(s.children());
            s.start()
                    .feed(s.parent(), BUS_RESET)
                    .await(R1_RESET_WAIT)
                    .pause()
                    .feed(other, BUS_RESET)
                    .pause()
                    .feed(s.parent(), IDLE)
                    .pause()
                    .feed(s.children(), PARENT_NOTIFY)
                    .await(T1_CHILD_HANDSHAKE);
        });
        goals.add(RESET_WAIT, 2, "a notify that is withdrawn in R1", s -> {
            int late = s.ports(2).anyOf(s.children());
            s.start()
                    .feed(late, BUS_RESET)
                    .feed(s.parent(), PARENT_NOTIFY)
                    .await(R1_RESET_WAIT)
                    .pause()
                    .feed(s.parent(), IDLE)
                    .pause()
                    .feed(s.children(), PARENT_NOTIFY)
                    .await(T1_CHILD_HANDSHAKE);
        });
        goals.add(
                RESET_WAIT,
                1,
                "a peer that ends its reset just before RESET_WAIT",
                s -> s.leaf()
                        .start()
                        .feed(s.parent(), BUS_RESET)
                        .await(R1_RESET_WAIT)
                        .pass(8170)
                        .feed(s.parent(), IDLE)
                        .await(T1_CHILD_HANDSHAKE));
        for (Tx drive : List.of(BUS_RESET, CHILD_NOTIFY))
            goals.add(
                    RESET_WAIT,
                    1,
                    "R1 to R0, at RESET_WAIT, five times under " + drive.standardName(),
                    s -> s.ports(1)
                            .start()
                            .feed(s.anyOf(s.connected()), drive)
                            .then(again -> IntStream.range(0, 5)
                                    .forEach(time -> again.await(R1_RESET_WAIT).await(R0_RESET_START)))
                            .feed(s.connected(), IDLE)
                            .reach(S0_SELF_ID_START));
    }
}
