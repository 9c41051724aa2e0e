package treeid.serial.check;

import static treeid.phy.PhyState.T1_CHILD_HANDSHAKE;
import static treeid.phy.PhyState.T2_PARENT_HANDSHAKE;
import static treeid.phy.PhyState.T3_ROOT_CONTENTION;
import static treeid.phy.Tx.IDLE;
import static treeid.phy.Tx.PARENT_NOTIFY;
import static treeid.serial.monitor.Rule.CONTENTION_CHILD;
import static treeid.serial.monitor.Rule.CONTENTION_ROOT;
import static treeid.serial.monitor.Rule.CONTENTION_START;
import static treeid.serial.monitor.Rule.CONTENTION_TIE;
import static treeid.serial.monitor.Rule.END_OF_WAIT;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import treeid.phy.Coin;
import treeid.phy.Edition;
import treeid.phy.TickRange;
import treeid.serial.check.CoverageGoals.Shown;
import treeid.serial.monitor.Rule;
import treeid.serial.monitor.Transition;

/** The cases of T3. */
final class ContentionCases {
    private ContentionCases() {}

    static void addTo(CoverageGoals goals, Edition edition) {
        TickRange fast = edition.window(Coin.FAST).ticks();
        outcomes(goals);
        for (Coin coin : Coin.values()) waits(goals, coin, fast.min() / 6);
        lateChanges(goals, fast.max() + 1);
    }

    private static void outcomes(CoverageGoals goals) {
        ToIntFunction<Transition> contended = taken -> taken.from().parent();
        Shown clashed = new Shown(
                T2_PARENT_HANDSHAKE,
                T3_ROOT_CONTENTION,
                taken -> taken.from().retried() ? 0 : taken.from().parent());
        Shown askedAgain = new Shown(T3_ROOT_CONTENTION, T2_PARENT_HANDSHAKE, contended);
        Shown won = new Shown(T3_ROOT_CONTENTION, T1_CHILD_HANDSHAKE, contended);
        ObjIntConsumer<Script> loseThenWin = (s, port) -> {
            s.ports(port, 1).parent(port).to(T2_PARENT_HANDSHAKE);
            s.rounds(1).win().finish();
        };
        goals.addForEachPort(CONTENTION_START, clashed, "on a clash", loseThenWin);
        goals.addForEachPort(CONTENTION_CHILD, askedAgain, "on an idle line", loseThenWin);
        goals.addForEachPort(CONTENTION_ROOT, won, "on the rival's notify", loseThenWin);
        goals.add(CONTENTION_TIE, "several ties, and then a win", s -> {
            s.ports(1).to(T2_PARENT_HANDSHAKE);
            s.rounds(s.between(3, 9)).win().finish();
        });
    }

    private static void waits(CoverageGoals goals, Coin coin, int briefTicks) {
        Rule rule = Rule.ofWait(coin);
        int chance = coin == Coin.FAST ? 1 : 0;
        Predicate<Transition> waited = taken -> taken.coin().equals(Optional.of(coin));
        String wait = "a " + coin.word() + " wait before ";
        Consumer<Script> tie = s -> s.ports(1).to(T2_PARENT_HANDSHAKE).rounds(4);
        Consumer<Script> win =
                s -> s.ports(1).pFast(chance).to(T2_PARENT_HANDSHAKE).win();
        goals.add(rule, wait + "asking again", waited.and(taken -> taken.to().parent() != 0), tie);
        goals.add(rule, wait + "becoming root", waited.and(taken -> taken.to().parent() == 0), win);
        goals.add(END_OF_WAIT, "an early notify during a wait at p_fast " + chance, s -> {
            s.ports(1).pFast(chance).to(T2_PARENT_HANDSHAKE).win().finish();
        });
        goals.add(END_OF_WAIT, "a notify that is withdrawn during a wait at p_fast " + chance, s -> {
            s.ports(1).pFast(chance).to(T3_ROOT_CONTENTION).pass(1);
            s.fromParent(PARENT_NOTIFY).pass(briefTicks).fromParent(IDLE).await(T2_PARENT_HANDSHAKE);
        });
        goals.add(END_OF_WAIT, "a rival that never backs off, at p_fast " + chance, s -> {
            s.ports(1).pFast(chance).to(T2_PARENT_HANDSHAKE);
            s.fromParent(PARENT_NOTIFY).await(T3_ROOT_CONTENTION).await(T1_CHILD_HANDSHAKE);
        });
    }

    /** A change that comes between the two waits' ends counts only for the slow one. */
    private static void lateChanges(CoverageGoals goals, int lateTicks) {
        goals.add(END_OF_WAIT, "a notify that comes late in the wait", s -> {
            s.ports(1).pFast(0).to(T3_ROOT_CONTENTION);
            s.pass(lateTicks).fromParent(PARENT_NOTIFY).pass(3L * lateTicks);
        });
        goals.add(END_OF_WAIT, "a notify that is withdrawn late in the wait", s -> {
            s.ports(1).pFast(0).to(T3_ROOT_CONTENTION).fromParent(PARENT_NOTIFY);
            s.pass(lateTicks).fromParent(IDLE).pass(3L * lateTicks);
        });
        goals.add(END_OF_WAIT, "a line that fits neither exit, and then is idle", s -> {
            s.ports(1).to(T3_ROOT_CONTENTION).stall().pass(s.between(150, 400));
            s.fromParent(IDLE).await(T2_PARENT_HANDSHAKE).accept();
        });
        goals.add(END_OF_WAIT, "a line that fits neither exit, and then asks", s -> {
            s.ports(1).to(T3_ROOT_CONTENTION).stall().pass(s.between(150, 400));
            s.fromParent(PARENT_NOTIFY).await(T1_CHILD_HANDSHAKE).root().finish();
        });
    }
}
