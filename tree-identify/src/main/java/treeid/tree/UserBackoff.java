package treeid.tree;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import treeid.phy.Coin;
import treeid.phy.bus.BackoffRule;
import treeid.phy.bus.NodeSettings;
import treeid.support.InputException;
import treeid.support.JavaSource;
import treeid.support.UserCode;

/** A rule from a user's source file. Whatever goes wrong in it is reported as a fault of that file. */
final class UserBackoff implements Backoff {
    private final Path file;
    private final Backoff rule;

    UserBackoff(BackoffRule.JavaFile source, NodeSettings node) {
        file = source.path();
        Class<? extends Backoff> type = JavaSource.choose(file, source.classes(Backoff.class), Backoff.class);
        rule = UserCode.<Backoff, NodeSettings>maker(file, type, NodeSettings.class)
                .apply(node);
    }

    @Override
    public void powerUp(long coinSeed) {
        UserCode.call(file, () -> {
            rule.powerUp(coinSeed);
            return true;
        });
    }

    @Override
    public boolean selfContained() {
        return UserCode.call(file, rule::selfContained);
    }

    @Override
    public Coin toss() {
        return UserCode.call(file, () -> Optional.ofNullable(rule.toss()))
                .orElseThrow(() -> new InputException(file + ": toss returned null; return Coin.FAST or Coin.SLOW"));
    }

    @Override
    public int waitTicks(Coin coin, int fastTicks, int slowTicks) {
        return UserCode.call(file, () -> rule.waitTicks(coin, fastTicks, slowTicks));
    }

    Optional<IntFunction<List<FiniteBackoff.Choice>>> choices() {
        return rule instanceof FiniteBackoff finite
                ? Optional.of(memory -> UserCode.call(file, () -> finite.checkedChoices(memory)))
                : Optional.empty();
    }
}
