package treeid.serial.check;

import static treeid.phy.PhyState.R0_RESET_START;
import static treeid.phy.PhyState.R1_RESET_WAIT;
import static treeid.phy.PhyState.S0_SELF_ID_START;
import static treeid.phy.PhyState.T2_PARENT_HANDSHAKE;
import static treeid.phy.PhyState.T3_ROOT_CONTENTION;
import static treeid.phy.Tx.BUS_RESET;
import static treeid.phy.Tx.IDLE;
import static treeid.phy.Tx.PARENT_NOTIFY;
import static treeid.serial.monitor.Rule.COIN_SEED;
import static treeid.serial.monitor.Rule.GIVEN_TIMERS;
import static treeid.serial.monitor.Rule.POWER_UP;
import static treeid.serial.monitor.Rule.REPORTED_FLAGS;
import static treeid.serial.monitor.Rule.REPORTED_STATE;
import static treeid.serial.monitor.Rule.UNCONNECTED_PORTS;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import treeid.phy.Coin;
import treeid.phy.PhyState;
import treeid.serial.Trait;

/** The cases of what POWER_UP tells a rig, and of what the rig reports. */
final class ProtocolCases {

    private ProtocolCases() {}

    static void addTo(CoverageGoals goals, Tester tester) {
        unconnectedPorts(goals);
        powerUp(goals);
        if (!tester.rig().has(Trait.OWN_TIMERS)) givenTimers(goals);
        if (!tester.rig().has(Trait.OWN_RANDOMNESS)) seed(goals);
        if (!tester.rig().pinsOnly()) reports(goals);
    }

    /** STEP carries no input above the highest connected port, so the rig's last port has no such case. */
    private static void unconnectedPorts(CoverageGoals goals) {
        String name = "an election with noise on this port, which has no cable";
        for (int port = 0; port < goals.portCount() - 1; port++) {
            goals.addForPort(UNCONNECTED_PORTS, name, port, Optional.empty(), (s, open) -> {
                s.ports(open << 1, 1).exactly(s.connected() & ~open).powerUp(false);
                s.feed(open, BUS_RESET).pause().reset(s.parent());
                s.await(R1_RESET_WAIT).pause();
                s.feed(open, PARENT_NOTIFY).pause().childrenAsk().letGo();
                s.feed(open, BUS_RESET).pause().accept();
            });
        }
    }

    private static void powerUp(CoverageGoals goals) {
        goals.add(POWER_UP, "A0 to R0, as an initiator", s -> {
            s.ports(1).powerUp(true).await(R0_RESET_START);
        });
        goals.add(POWER_UP, "a notify before the first reset", s -> {
            s.ports(1).powerUp(false).pause().fromParent(PARENT_NOTIFY);
            s.pause().reset(s.parent()).reach(S0_SELF_ID_START);
        });
        for (PhyState state : Script.DEPTHS)
            goals.add(POWER_UP, "POWER_UP in " + state.code() + ", with other settings", s -> {
                powerUpAgain(s.ports(2).to(state).pause());
            });
        goals.add(POWER_UP, "POWER_UP without force_root after one with it", s -> {
            powerUpAgain(s.ports(1).forceRoot(true).to(T3_ROOT_CONTENTION));
        });
        goals.add(POWER_UP, "POWER_UP after CONFIG_TIMEOUT", s -> {
            powerUpAgain(s.ports(2).to(R1_RESET_WAIT).pass(9000));
        });
    }

    private static void powerUpAgain(Script script) {
        script.forceRoot(false).ports(1).powerUp(false);
        script.pause().reset(script.parent()).reach(S0_SELF_ID_START);
    }

    private static void givenTimers(CoverageGoals goals) {
        for (Coin coin : Coin.values()) {
            goals.add(GIVEN_TIMERS, "a shorter " + coin.word() + " wait", s -> {
                contend(s, coin, s.between(18, 26), s.between(50, 70));
            });
            goals.add(GIVEN_TIMERS, "a longer " + coin.word() + " wait", s -> {
                contend(s, coin, s.between(260, 400), s.between(600, 900));
            });
        }
        for (int ticks : List.of(700, 70_000)) {
            goals.add(GIVEN_TIMERS, "a CONFIG_TIMEOUT of " + ticks + " ticks", s -> {
                s.ports(2).timers(given -> given.withTimeouts(ticks, given.forceRootTimeoutTicks()));
                s.powerUp(true).await(R1_RESET_WAIT).pass(ticks + 100L);
            });
            goals.add(GIVEN_TIMERS, "a FORCE_ROOT_TIMEOUT of " + ticks + " ticks", s -> {
                s.ports(1).forceRoot(true).timers(given -> given.withTimeouts(given.configTimeoutTicks(), ticks));
                s.powerUp(true).await(R1_RESET_WAIT).pass(ticks / 2).childrenAsk();
            });
        }
    }

    /** A rig whose coin is always fair ignores the chance, so it gets several rounds to show each wait. */
    private static void contend(Script script, Coin coin, int fastTicks, int slowTicks) {
        script.timers(given -> given.withWaits(fastTicks, slowTicks)).pFast(coin == Coin.FAST ? 1 : 0);
        script.leaf().to(T2_PARENT_HANDSHAKE).rounds(6).win();
    }

    private static void seed(CoverageGoals goals) {
        for (double chance : List.of(0.1, 0.45, 0.5, 0.9))
            goals.add(COIN_SEED, "throws at p_fast " + chance, s -> {
                s.exactly(1).pFast(chance).to(T2_PARENT_HANDSHAKE).rounds(24);
            });
    }

    /** Reports are compared with the pins in every episode. These make sure of a rest in each state. */
    private static void reports(CoverageGoals goals) {
        Consumer<Script> restInEachState = s -> {
            s.ports(Math.min(3, goals.portCount())).powerUp(false).pause();
            s.reset(s.parent()).fromParent(BUS_RESET).await(R1_RESET_WAIT).pause();
            s.fromParent(IDLE).pause();
            s.feed(s.anyOf(s.children()), PARENT_NOTIFY).pause();
            s.childrenAsk().pause();
            s.letGo().pause();
            s.clash().stall().pass(300);
            s.fromParent(IDLE).await(T2_PARENT_HANDSHAKE).pause();
            s.accept().pause();
            s.reset(s.parent()).pause();
        };
        goals.add(REPORTED_STATE, "the state and roles at rest in each state", restInEachState);
        goals.add(REPORTED_FLAGS, "the flags at rest in each state", restInEachState);
        goals.add(REPORTED_FLAGS, "the flags during a slow wait", s -> {
            s.leaf().pFast(0).to(T2_PARENT_HANDSHAKE).rounds(2);
        });
        goals.add(REPORTED_STATE, "a node with no cable goes from R0 to S0", s -> {
            s.exactly(0).powerUp(true).pass(100).pass(8000).pass(300);
        });
        goals.add(REPORTED_STATE, "a node with no cable and force_root", s -> {
            s.exactly(0).forceRoot(true).powerUp(true).pass(8400);
        });
    }
}
