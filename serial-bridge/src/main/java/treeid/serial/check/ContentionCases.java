package treeid.serial.check;

import static treeid.phy.PhyState.T1_CHILD_HANDSHAKE;
import static treeid.phy.PhyState.T2_PARENT_HANDSHAKE;
import static treeid.phy.PhyState.T3_ROOT_CONTENTION;
import static treeid.phy.Tx.CHILD_NOTIFY;
import static treeid.phy.Tx.IDLE;
import static treeid.phy.Tx.PARENT_NOTIFY;
import static treeid.serial.monitor.Rule.CONTENTION_CHILD;
import static treeid.serial.monitor.Rule.CONTENTION_ROOT;
import static treeid.serial.monitor.Rule.CONTENTION_START;
import static treeid.serial.monitor.Rule.CONTENTION_TIE;
import static treeid.serial.monitor.Rule.END_OF_WAIT;
import static treeid.serial.monitor.Rule.FAST_WAIT;
import static treeid.serial.monitor.Rule.SLOW_WAIT;

import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import treeid.phy.Coin;
import treeid.phy.Edition;
import treeid.serial.monitor.Rule;
import treeid.serial.monitor.Transition;

/** The cases of T3. */
final class ContentionCases {
    private ContentionCases() {}

    static void addTo(CoverageGoals goals, Edition edition) {
        outcomes(goals);
        for (Coin coin : Coin.values()) {
            Rule rule = coin == Coin.FAST ? FAST_WAIT : SLOW_WAIT;
            double chance = coin == Coin.FAST ? 1 : 0;
            Predicate<Transition> waited = taken -> taken.coin().equals(Optional.of(coin));
            goals.add(
                    rule,
                    "a " + coin.word() + " wait before asking again",
                    waited.and(taken -> taken.to().parent() != 0),
                    s -> s.ports(1).to(T2_PARENT_HANDSHAKE).rounds(4));
            goals.add(
                    rule,
                    "a " + coin.word() + " wait before becoming root",
                    waited.and(taken -> taken.to().parent() == 0),
                    s -> s.ports(1).pFast(chance).to(T2_PARENT_HANDSHAKE).win());
            goals.add(
                    END_OF_WAIT,
                    1,
                    "an early notify during a wait at p_fast " + (int) chance,
                    s -> s.ports(1).pFast(chance).to(T2_PARENT_HANDSHAKE).win().finish());
            goals.add(END_OF_WAIT, 1, "a notify that is withdrawn during a wait at p_fast " + (int) chance, s -> {
                int briefTicks = edition.window(Coin.FAST).ticks().min() / 6;
                s.ports(1)
                        .pFast(chance)
                        .to(T3_ROOT_CONTENTION)
                        .pass(1)
                        .feed(s.parent(), PARENT_NOTIFY)
                        .pass(briefTicks)
                        .feed(s.parent(), IDLE)
                        .await(T2_PARENT_HANDSHAKE);
            });
            goals.add(
                    END_OF_WAIT,
                    1,
                    "a rival that never backs off, at p_fast " + (int) chance,
                    s -> s.ports(1)
                            .pFast(chance)
                            .to(T2_PARENT_HANDSHAKE)
                            .feed(s.parent(), PARENT_NOTIFY)
                            .await(T3_ROOT_CONTENTION)
                            .await(T1_CHILD_HANDSHAKE));
        }
        // The change comes between the two waits' ends, so it counts only for the slow one.
        int lateTicks = edition.window(Coin.FAST).ticks().max() + 1;
        goals.add(
                END_OF_WAIT,
                1,
                "a notify that comes late in the wait",
                s -> s.ports(1)
                        .pFast(0)
                        .to(T3_ROOT_CONTENTION)
                        .pass(lateTicks)
                        .feed(s.parent(), PARENT_NOTIFY)
                        .pass(3L * lateTicks));
        goals.add(
                END_OF_WAIT,
                1,
                "a notify that is withdrawn late in the wait",
                s -> s.ports(1)
                        .pFast(0)
                        .to(T3_ROOT_CONTENTION)
                        .feed(s.parent(), PARENT_NOTIFY)
                        .pass(lateTicks)
                        .feed(s.parent(), IDLE)
                        .pass(3L * lateTicks));
        goals.add(
                END_OF_WAIT,
                1,
                "a line that fits neither exit, and then is idle",
                s -> stuck(s).feed(s.parent(), IDLE).await(T2_PARENT_HANDSHAKE).accept());
        goals.add(
                END_OF_WAIT,
                1,
                "a line that fits neither exit, and then asks",
                s -> stuck(s).feed(s.parent(), PARENT_NOTIFY)
                        .await(T1_CHILD_HANDSHAKE)
                        .root()
                        .finish());
    }

    private static Script stuck(Script script) {
        return script.ports(1)
                .to(T3_ROOT_CONTENTION)
                .feed(script.parent(), CHILD_NOTIFY)
                .pass(script.between(150, 400));
    }

    private static void outcomes(CoverageGoals goals) {
        ToIntFunction<Transition> contended = taken -> taken.from().parent();
        ObjIntConsumer<Script> loseThenWin = (s, port) -> s.ports(port, 1)
                .parent(port)
                .to(T2_PARENT_HANDSHAKE)
                .rounds(1)
                .win()
                .finish();
        goals.addForEachPort(
                CONTENTION_START,
                1,
                T2_PARENT_HANDSHAKE,
                T3_ROOT_CONTENTION,
                "on a clash",
                taken -> taken.from().retried() ? 0 : taken.from().parent(),
                loseThenWin);
        goals.addForEachPort(
                CONTENTION_CHILD,
                1,
                T3_ROOT_CONTENTION,
                T2_PARENT_HANDSHAKE,
                "on an idle line",
                contended,
                loseThenWin);
        goals.addForEachPort(
                CONTENTION_ROOT,
                1,
                T3_ROOT_CONTENTION,
                T1_CHILD_HANDSHAKE,
                "on the rival's notify",
                contended,
                loseThenWin);

        goals.add(
                CONTENTION_TIE,
                1,
                "several ties, and then a win",
                s -> s.ports(1)
                        .to(T2_PARENT_HANDSHAKE)
                        .rounds(s.between(3, 9))
                        .win()
                        .finish());
    }
}
