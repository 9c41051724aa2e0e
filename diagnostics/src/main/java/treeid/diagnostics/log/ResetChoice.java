package treeid.diagnostics.log;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import treeid.support.InputException;
import treeid.support.SettingNames;
import treeid.support.Words;

/** Picks a log's last usable set, or the one with a given number, as the sets pass by. */
public final class ResetChoice {
    private final String name;
    private final OptionalLong number;
    private @Nullable Reset chosen;
    private @Nullable Reset last;

    public ResetChoice(String name, OptionalLong number) {
        this.name = name;
        this.number = number;
    }

    /** Returns whether the set is wanted: all are, unless one is named. */
    public boolean offer(Reset reset) {
        last = reset;
        boolean wanted = number.isEmpty() || settled();
        if (wanted && reset.tree().isPresent()) chosen = reset;
        return wanted;
    }

    /** Whether the named set has come, so that the rest of the log does not matter. */
    public boolean settled() {
        return number.isPresent() && seen() == number.getAsLong();
    }

    public long seen() {
        return last == null ? 0 : last.number();
    }

    /** The chosen set, unless it is broken. */
    public Optional<Reset> chosen() {
        return Optional.ofNullable(chosen);
    }

    public boolean endsWell() {
        return last != null && last.tree().isPresent();
    }

    /** For the end of the log. */
    public void refuseIfAbsent() {
        if (number.isPresent() && !settled())
            throw new InputException(SettingNames.shown("reset") + " " + number.getAsLong() + ": " + name + " has "
                    + Words.count(seen(), "set") + " of self-IDs");
    }

    public Reset usable() {
        refuseIfAbsent();
        if (chosen != null) return chosen;
        String fault = number.isPresent() ? "" : " has no usable set of self-IDs";
        if (last != null)
            fault += ": reset " + seen() + " is broken: "
                    + last.problems().get(0).text();
        throw new InputException(name + fault + "; treeid decode explains the log");
    }

    public List<String> warnings() {
        if (chosen == null || endsWell()) return List.of();
        return List.of("the last set is broken, so reset " + chosen.number() + " of " + seen() + " is used");
    }
}
