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
import static treeid.serial.internal.monitor.Rule.RESET_LENGTH;
import static treeid.serial.internal.monitor.Rule.RESET_SPREAD;
import static treeid.serial.internal.monitor.Rule.RESET_WAIT;

import java.util.List;
import treeid.phy.PhyState;
import treeid.phy.Tx;
import treeid.serial.internal.monitor.Transition;

/** The cases of R0 and R1, and of a reset in each other state. */
final class ResetCases {
    private ResetCases() {}

    static void addTo(Goals goals) {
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

    private static void spread(Goals goals) {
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
            goals.add(
                    RESET_SPREAD,
                    2,
                    "a reset on the parent's port in " + state.code() + ", and a new election",
                    s -> resetIn(s.ports(2), state, s.parent()).then(ResetCases::electAgain));
            goals.add(
                    RESET_SPREAD,
                    3,
                    "a reset on a child's port in " + state.code() + ", and a new election",
                    s -> resetIn(s.ports(3), state, s.anyOf(s.children())).then(ResetCases::electAgain));
            goals.add(
                    RESET_SPREAD,
                    1,
                    "a reset of a node with one port in " + state.code() + ", and a new election",
                    s -> resetIn(s.leaf(), state, s.connected()).then(ResetCases::electAgain));
        }
        for (PhyState state : List.of(T1_CHILD_HANDSHAKE, S0_SELF_ID_START))
            goals.add(
                    RESET_SPREAD,
                    1,
                    "a reset of a root in " + state.code() + ", and a new election",
                    s -> resetIn(s.ports(1).root(), state, s.anyOf(s.connected()))
                            .then(ResetCases::electAgain));
        goals.add(
                RESET_SPREAD,
                1,
                "a reset of a contention's winner, and a new election",
                s -> s.ports(1)
                        .to(T2_PARENT_HANDSHAKE)
                        .win()
                        .pause()
                        .reset(s.anyOf(s.connected()))
                        .then(ResetCases::electAgain));
        goals.add(
                RESET_SPREAD,
                1,
                "a reset between two rounds, and a new election",
                s -> s.ports(1)
                        .to(T2_PARENT_HANDSHAKE)
                        .rounds(1)
                        .pause()
                        .reset(s.anyOf(s.connected()))
                        .then(ResetCases::electAgain));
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
        goals.add(
                RESET_SPREAD,
                2,
                "a reset together with the parent's answer",
                s -> s.ports(2)
                        .to(T2_PARENT_HANDSHAKE)
                        .pause()
                        .feed(s.parent(), CHILD_NOTIFY)
                        .reset(s.anyOf(s.children()))
                        .then(ResetCases::electAgain));
        goals.add(RESET_SPREAD, 1, "four resets in one power-up", s -> {
            s.ports(1).to(S0_SELF_ID_START);
            for (int again = 0; again < 3; again++)
                s.pause().reset(s.anyOf(s.connected())).then(ResetCases::electAgain);
        });
    }

    /** A node with one port rests in T0 only with force_root, and in T1 only as root. */
    private static Script resetIn(Script script, PhyState state, int port) {
        if (Integer.bitCount(script.connected()) == 1 && state == T0_TREE_ID_START) script.forceRoot();
        if (Integer.bitCount(script.connected()) == 1 && state == T1_CHILD_HANDSHAKE) script.root();
        script.to(state);
        return (state == T3_ROOT_CONTENTION ? script.pass(script.between(1, 4)) : script.pause()).reset(port);
    }

    /** With other roles, so that any that have outlived the reset show. */
    private static void electAgain(Script script) {
        script.anyRoles().reach(T1_CHILD_HANDSHAKE).pause().finish();
    }

    private static void resetWait(Goals goals) {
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
        goals.add(
                RESET_WAIT,
                1,
                "R1 to R0, at RESET_WAIT, twice",
                s -> s.ports(1)
                        .start()
                        .feed(s.anyOf(s.connected()), BUS_RESET)
                        .await(R1_RESET_WAIT)
                        .await(R0_RESET_START)
                        .await(R1_RESET_WAIT)
                        .await(R0_RESET_START)
                        .feed(s.connected(), IDLE)
                        .reach(S0_SELF_ID_START));
    }
}
