package treeid.diagnostics.log;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import treeid.support.InputException;
import treeid.support.SettingNames;
import treeid.support.Words;

/** Picks a log's last usable set, or the one with a given number, as the sets pass by. */
public final class ResetChoice {
    private final String name;
    private final OptionalLong number;
    private Optional<Reset> chosen = Optional.empty();
    private Optional<Reset> last = Optional.empty();

    public ResetChoice(String name, OptionalLong number) {
        this.name = name;
        this.number = number;
    }

    /** Returns whether the set is wanted: all are, unless one is named. */
    public boolean offer(Reset reset) {
        last = Optional.of(reset);
        if (number.isPresent() ? settled() : reset.tree().isPresent()) chosen = last;
        return number.isEmpty() || settled();
    }

    /** Whether the named set has come, so that the rest of the log does not matter. */
    public boolean settled() {
        return number.isPresent() && seen() == number.getAsLong();
    }

    public long seen() {
        return last.map(Reset::number).orElse(0L);
    }

    /** The chosen set, unless it is broken. */
    public Optional<Reset> chosen() {
        return chosen.filter(reset -> reset.tree().isPresent());
    }

    public boolean endsWell() {
        return last.flatMap(Reset::tree).isPresent();
    }

    /** For the end of the log. */
    public void refuseIfAbsent() {
        if (number.isPresent() && !settled())
            throw new InputException(SettingNames.shown("reset") + " " + number.getAsLong() + ": " + name + " has "
                    + Words.count(seen(), "set") + " of self-IDs");
    }

    public Reset usable() {
        refuseIfAbsent();
        return chosen().orElseThrow(() ->
                new InputException(name + (number.isPresent() ? "" : " has no usable set of self-IDs")
                        + last.map(reset -> ": reset " + reset.number() + " is broken: "
                                        + reset.problems().get(0).text())
                                .orElse("")
                        + "; treeid decode explains the log"));
    }

    public List<String> warnings() {
        return chosen()
                .filter(reset -> !endsWell())
                .map(reset -> "the last set is broken, so reset " + reset.number() + " of " + seen() + " is used")
                .stream()
                .toList();
    }
}
