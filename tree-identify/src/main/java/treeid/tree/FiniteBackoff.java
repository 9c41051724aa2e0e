package treeid.tree;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import treeid.phy.Coin;
import treeid.phy.bus.NodeSettings;
import treeid.support.InputException;
import treeid.support.RandomStream;

/**
 * A back-off rule that lists its choices, so that {@code treeid analyze BUS} can follow them all. A run draws from the
 * same list. All that the rule remembers between throws is one number, which is 0 at power-up and should take few values.
 */
public abstract class FiniteBackoff implements Backoff {
    private static final double ROUNDING = 1e-9;

    /** One outcome of a throw, and what the rule remembers after it. */
    public record Choice(Coin coin, int waitTicks, double chance, int nextMemory) {}

    private final RandomStream random = new RandomStream();
    private int memory;
    private int waitTicks;

    protected FiniteBackoff() {}

    /** The same for the same memory. The chances add up to 1. */
    protected abstract List<Choice> choices(int memory);

    /**
     * The choices of a node's rule by its memory, if the rule is a {@code .java} file whose class extends this one.
     *
     * @throws InputException if the file cannot be read or compiled; the function throws it for a list that makes no sense
     */
    public static Optional<IntFunction<List<Choice>>> choicesOf(NodeSettings node) {
        return Backoff.of(node) instanceof UserBackoff user ? user.choices() : Optional.empty();
    }

    /** Without those that cannot happen, and with chances that add up to 1 as closely as they can. */
    final List<Choice> checkedChoices(int remembered) {
        List<Choice> choices = choices(remembered);
        double sum = choices.stream().mapToDouble(Choice::chance).sum();
        if (!(Math.abs(sum - 1) < ROUNDING)
                || choices.stream().anyMatch(choice -> choice.chance() < 0 || choice.waitTicks() < 1))
            throw new IllegalArgumentException("choices(" + remembered
                    + ") needs chances that add up to 1 and waits of at least 1 tick, but is " + choices);
        Stream<Choice> possible = choices.stream().filter(choice -> choice.chance() > 0);
        return possible.map(one -> new Choice(one.coin(), one.waitTicks(), one.chance() / sum, one.nextMemory()))
                .toList();
    }

    @Override
    public final void powerUp(long coinSeed) {
        random.seed(coinSeed);
        memory = 0;
    }

    @Override
    public final Coin toss() {
        double left = Math.scalb((double) random.next32(), -32);
        List<Choice> choices = checkedChoices(memory);
        int drawn = 0;
        while (drawn < choices.size() - 1 && left >= choices.get(drawn).chance())
            left -= choices.get(drawn++).chance();
        memory = choices.get(drawn).nextMemory();
        waitTicks = choices.get(drawn).waitTicks();
        return choices.get(drawn).coin();
    }

    @Override
    public final int waitTicks(Coin coin, int fastTicks, int slowTicks) {
        return waitTicks;
    }

    @Override
    public final boolean selfContained() {
        return true;
    }
}
