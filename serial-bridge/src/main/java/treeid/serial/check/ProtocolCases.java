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
import static treeid.serial.monitor.Rule.COIN_SEED;
import static treeid.serial.monitor.Rule.GIVEN_TIMERS;
import static treeid.serial.monitor.Rule.POWER_UP;
import static treeid.serial.monitor.Rule.REPORTED_FLAGS;
import static treeid.serial.monitor.Rule.REPORTED_STATE;
import static treeid.serial.monitor.Rule.UNCONNECTED_PORTS;

import java.util.List;
import java.util.function.Consumer;
import treeid.phy.Coin;
import treeid.phy.PhyState;
import treeid.serial.Trait;
import treeid.serial.monitor.Rule;

/** The cases of what POWER_UP tells a rig, and of what the rig reports. */
final class ProtocolCases {

    private ProtocolCases() {}

    static void addTo(CoverageGoals goals, Tester tester) {
        unconnectedPorts(goals);
        powerUp(goals);
        if (!tester.rig().has(Trait.OWN_TIMERS)) givenTimers(goals);
        if (!tester.rig().has(Trait.OWN_RANDOMNESS)) seed(goals);
        if (!tester.pinsOnly()) reports(goals);
    }

    /** STEP carries no input above the highest connected port, so the rig's last port has no such case. */
    private static void unconnectedPorts(CoverageGoals goals) {
        for (int port = 0; port < goals.portCount() - 1; port++) {
            goals.add(
                    UNCONNECTED_PORTS,
                    "an election with noise on this port, which has no cable",
                    port,
                    (s, open) -> {
                        s.ports(open << 1, 1)
                                .exactly(s.connected() & ~open)
                                .powerUp(false)
                                .feed(open, BUS_RESET)
                                .pause()
                                .reset(s.parent())
                                .await(R1_RESET_WAIT)
                                .pause();
                        s.feed(open, PARENT_NOTIFY)
                                .pause()
                                .feed(s.children(), PARENT_NOTIFY)
                                .await(T1_CHILD_HANDSHAKE)
                                .letGo()
                                .feed(open, BUS_RESET)
                                .pause()
                                .accept();
                    },
                    null);
        }
    }

    private static void powerUp(CoverageGoals goals) {
        goals.add(
                POWER_UP,
                1,
                "A0 to R0, as an initiator",
                s -> s.ports(1).powerUp(true).await(R0_RESET_START));
        goals.add(
                POWER_UP,
                1,
                "a notify before the first reset",
                s -> s.ports(1)
                        .powerUp(false)
                        .pause()
                        .feed(s.parent(), PARENT_NOTIFY)
                        .pause()
                        .reset(s.parent())
                        .reach(S0_SELF_ID_START));
        for (PhyState state : Script.DEPTHS)
            goals.add(
                    POWER_UP,
                    2,
                    "POWER_UP in " + state.code() + ", with other settings",
                    s -> s.ports(2).to(state).pause().then(ProtocolCases::powerUpAgain));
        goals.add(
                POWER_UP,
                1,
                "POWER_UP without force_root after one with it",
                s -> s.ports(1).forceRoot().to(T3_ROOT_CONTENTION).then(ProtocolCases::powerUpAgain));
        goals.add(
                POWER_UP,
                2,
                "POWER_UP after CONFIG_TIMEOUT",
                s -> s.ports(2).start().await(R1_RESET_WAIT).pass(9000).then(ProtocolCases::powerUpAgain));
    }

    private static void powerUpAgain(Script script) {
        script.forceRoot(false)
                .ports(1)
                .powerUp(false)
                .pause()
                .reset(script.parent())
                .reach(S0_SELF_ID_START);
    }

    private static void givenTimers(CoverageGoals goals) {
        for (Coin coin : Coin.values()) {
            // A rig whose coin is always fair ignores the chance, so it gets several rounds to show each wait.
            Consumer<Script> rounds = s -> s.leaf()
                    .pFast(coin == Coin.FAST ? 1 : 0)
                    .to(T2_PARENT_HANDSHAKE)
                    .rounds(6)
                    .win();
            goals.add(
                    GIVEN_TIMERS,
                    1,
                    "a shorter " + coin.word() + " wait",
                    s -> s.timers(given -> given.withWaits(s.between(18, 26), s.between(50, 70)))
                            .then(rounds));
            goals.add(
                    GIVEN_TIMERS,
                    1,
                    "a longer " + coin.word() + " wait",
                    s -> s.timers(given -> given.withWaits(s.between(260, 400), s.between(600, 900)))
                            .then(rounds));
        }
        for (int ticks : List.of(700, 70_000)) {
            goals.add(
                    GIVEN_TIMERS,
                    2,
                    "a CONFIG_TIMEOUT of " + ticks + " ticks",
                    s -> s.ports(2)
                            .timers(given -> given.withTimeouts(ticks, given.forceRootTimeoutTicks()))
                            .powerUp(true)
                            .await(R1_RESET_WAIT)
                            .pass(ticks + 100L));
            goals.add(
                    GIVEN_TIMERS,
                    1,
                    "a FORCE_ROOT_TIMEOUT of " + ticks + " ticks",
                    s -> s.ports(1)
                            .forceRoot()
                            .timers(given -> given.withTimeouts(given.configTimeoutTicks(), ticks))
                            .powerUp(true)
                            .await(R1_RESET_WAIT)
                            .pass(ticks / 2)
                            .feed(s.children(), PARENT_NOTIFY)
                            .await(T1_CHILD_HANDSHAKE));
        }
    }

    private static void seed(CoverageGoals goals) {
        for (double chance : List.of(0.1, 0.45, 0.5, 0.9))
            goals.add(
                    COIN_SEED,
                    1,
                    "throws at p_fast " + chance,
                    s -> s.exactly(1).pFast(chance).to(T2_PARENT_HANDSHAKE).rounds(24));
    }

    /** Reports are compared with the pins in every episode. These make sure of a rest in each state. */
    private static void reports(CoverageGoals goals) {
        for (Rule rule : List.of(REPORTED_STATE, REPORTED_FLAGS)) {
            goals.add(
                    rule,
                    1,
                    (rule == REPORTED_STATE ? "the state and roles" : "the flags") + " at rest in each state",
                    s -> s.ports(Math.min(3, goals.portCount()))
                            .powerUp(false)
                            .pause()
                            .reset(s.parent())
                            .feed(s.parent(), BUS_RESET)
                            .await(R1_RESET_WAIT)
                            .pause()
                            .feed(s.parent(), IDLE)
                            .pause()
                            .feed(s.anyOf(s.children()), PARENT_NOTIFY)
                            .pause()
                            .feed(s.children(), PARENT_NOTIFY)
                            .await(T1_CHILD_HANDSHAKE)
                            .pause()
                            .letGo()
                            .pause()
                            .clash()
                            .feed(s.parent(), CHILD_NOTIFY)
                            .pass(300)
                            .feed(s.parent(), IDLE)
                            .await(T2_PARENT_HANDSHAKE)
                            .pause()
                            .accept()
                            .pause()
                            .reset(s.parent())
                            .pause());
        }
        goals.add(
                REPORTED_FLAGS,
                1,
                "the flags during a slow wait",
                s -> s.leaf().pFast(0).to(T2_PARENT_HANDSHAKE).rounds(2));
        goals.add(
                REPORTED_STATE,
                1,
                "a node with no cable goes from R0 to S0",
                s -> s.exactly(0).powerUp(true).pass(100).pass(8000).pass(300));
        goals.add(
                REPORTED_STATE,
                1,
                "a node with no cable and force_root",
                s -> s.exactly(0).forceRoot().powerUp(true).pass(8400));
    }
}
