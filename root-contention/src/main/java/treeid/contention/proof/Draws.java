package treeid.contention.proof;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import treeid.contention.proof.PhyRunner.Throw;
import treeid.phy.Coin;
import treeid.phy.bus.BackoffRule;
import treeid.phy.bus.Bus;
import treeid.phy.bus.NodeSettings;
import treeid.support.InputException;
import treeid.tree.FiniteBackoff;

/** What one node's back-off rule can do in a throw. The adversary picks a draw, and chance one of its outcomes. */
final class Draws {
    record Outcome(int chanceIndex, Throw thrown) {}

    private final IntFunction<List<List<Outcome>>> byMemory;

    private Draws(IntFunction<List<List<Outcome>>> byMemory) {
        this.byMemory = byMemory;
    }

    static Draws of(Bus bus, int index, Chances chances) {
        NodeSettings node = bus.nodes().get(index);
        if (node.backoff() instanceof BackoffRule.JavaFile file) {
            IntFunction<List<FiniteBackoff.Choice>> choices = FiniteBackoff.choicesOf(node)
                    .orElseThrow(
                            () -> new InputException(
                                    file
                                            + " cannot be analysed, since its choices are not known; let its class extend FiniteBackoff"));
            return new Draws(memory -> List.of(choices.apply(memory).stream()
                    .map(choice -> new Outcome(
                            chances.indexOf(choice.chance()),
                            new Throw(choice.coin(), choice.waitTicks(), choice.nextMemory())))
                    .toList()));
        }
        List<List<Outcome>> draws = node.backoff() instanceof BackoffRule.Waits rule
                ? List.of(ofWaits(rule, chances))
                : ofCoin(node, node.takesBusPFast() && chances.followsPFast(node.pFast()), chances);
        return new Draws(memory -> draws);
    }

    private static List<Outcome> ofWaits(BackoffRule.Waits rule, Chances chances) {
        double[] ofEach = rule.chances();
        return IntStream.range(0, rule.waits().size())
                .mapToObj(index -> new Outcome(
                        chances.indexOf(ofEach[index]),
                        new Throw(
                                index == 0 ? Coin.FAST : Coin.SLOW,
                                rule.waits().get(index).ticks(),
                                0)))
                .toList();
    }

    /** One draw for each pair of waits that the chip may have. */
    private static List<List<Outcome>> ofCoin(NodeSettings node, boolean followsPFast, Chances chances) {
        double pFast = node.pFast();
        Set<List<Outcome>> draws = new LinkedHashSet<>();
        for (int fast = node.fastRange().min(); fast <= node.fastRange().max(); fast++) {
            for (int slow = node.slowRange().min(); slow <= node.slowRange().max(); slow++) {
                List<Outcome> outcomes = new ArrayList<>();
                if (followsPFast || pFast > 0)
                    outcomes.add(new Outcome(
                            followsPFast ? Chances.FAST : chances.indexOf(pFast), new Throw(Coin.FAST, fast, 0)));
                if (followsPFast || pFast < 1)
                    outcomes.add(new Outcome(
                            followsPFast ? Chances.SLOW : chances.indexOf(1 - pFast), new Throw(Coin.SLOW, slow, 0)));
                draws.add(outcomes);
            }
        }
        return List.copyOf(draws);
    }

    List<List<Outcome>> after(int memory) {
        return byMemory.apply(memory);
    }
}
