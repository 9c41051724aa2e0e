package treeid.contention.proof;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import treeid.contention.proof.PhyRunner.Throw;
import treeid.phy.Coin;
import treeid.phy.bus.BackoffRule;
import treeid.phy.bus.Bus;
import treeid.phy.bus.NodeSettings;
import treeid.support.InputException;
import treeid.tree.FiniteBackoff;
import treeid.tree.FiniteBackoff.Choice;

/** What one node's back-off rule can do in a throw, by the rule's memory. The adversary picks a draw, and chance one of its outcomes. */
interface Draws {
    record Outcome(int chanceIndex, Throw thrown) {}

    List<List<Outcome>> after(int memory);

    static Draws of(Bus bus, int index, Chances chances) {
        NodeSettings node = bus.nodes().get(index);
        if (node.backoff() instanceof BackoffRule.JavaFile file) {
            String why = " cannot be analysed, since its choices are not known; let its class extend FiniteBackoff";
            IntFunction<List<Choice>> choices =
                    FiniteBackoff.choicesOf(node).orElseThrow(() -> new InputException(file + why));
            return memory -> List.of(ofChoices(choices.apply(memory), chances));
        }
        List<List<Outcome>> draws = node.backoff() instanceof BackoffRule.Waits rule
                ? List.of(ofWaits(rule, chances))
                : ofCoin(node, node.takesBusPFast() && chances.followsPFast(node.pFast()), chances);
        return memory -> draws;
    }

    private static List<Outcome> ofChoices(List<Choice> choices, Chances chances) {
        return choices.stream()
                .map(one -> new Outcome(
                        chances.indexOf(one.chance()), new Throw(one.coin(), one.waitTicks(), one.nextMemory())))
                .toList();
    }

    private static List<Outcome> ofWaits(BackoffRule.Waits rule, Chances chances) {
        List<Outcome> outcomes = new ArrayList<>();
        for (double chance : rule.chances()) {
            Coin coin = outcomes.isEmpty() ? Coin.FAST : Coin.SLOW;
            int ticks = rule.waits().get(outcomes.size()).ticks();
            outcomes.add(new Outcome(chances.indexOf(chance), new Throw(coin, ticks, 0)));
        }
        return outcomes;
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
}
