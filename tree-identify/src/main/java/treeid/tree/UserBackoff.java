package treeid.tree;

import java.lang.reflect.Constructor;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import treeid.phy.Coin;
import treeid.phy.InputException;
import treeid.phy.bus.BackoffRule;
import treeid.phy.bus.NodeSettings;
import treeid.phy.internal.JavaSource;

/** A rule from a user's source file. Whatever goes wrong in it is reported as a fault of that file. */
final class UserBackoff implements Backoff {
    private final Path file;
    private final Backoff rule;

    UserBackoff(BackoffRule.JavaFile source, NodeSettings node) {
        file = source.path();
        Class<? extends Backoff> type = source.load(Backoff.class);
        Constructor<?> constructor = Arrays.stream(type.getDeclaredConstructors())
                .filter(one -> one.getParameterCount() == 0
                        || Arrays.equals(one.getParameterTypes(), new Class<?>[] {NodeSettings.class}))
                .max(Comparator.comparingInt(Constructor::getParameterCount))
                .orElseThrow(() -> new InputException(file + ": " + type.getName()
                        + " needs a constructor that takes nothing, or only the node's NodeSettings"));
        constructor.setAccessible(true);
        try {
            rule = type.cast(
                    constructor.getParameterCount() == 0 ? constructor.newInstance() : constructor.newInstance(node));
        } catch (ReflectiveOperationException | LinkageError e) {
            throw JavaSource.failure(file, Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    @Override
    public void powerUp(long coinSeed) {
        call(() -> {
            rule.powerUp(coinSeed);
            return true;
        });
    }

    @Override
    public boolean selfContained() {
        return call(rule::selfContained);
    }

    @Override
    public Coin toss() {
        return call(() -> Optional.ofNullable(rule.toss()))
                .orElseThrow(() -> new InputException(file + ": toss returned null; return Coin.FAST or Coin.SLOW"));
    }

    @Override
    public int waitTicks(Coin coin, int fastTicks, int slowTicks) {
        return call(() -> rule.waitTicks(coin, fastTicks, slowTicks));
    }

    Optional<IntFunction<List<FiniteBackoff.Choice>>> choices() {
        return rule instanceof FiniteBackoff finite
                ? Optional.of(memory -> call(() -> finite.checkedChoices(memory)))
                : Optional.empty();
    }

    private <T> T call(Supplier<T> code) {
        try {
            return code.get();
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            throw JavaSource.failure(file, e);
        }
    }
}
