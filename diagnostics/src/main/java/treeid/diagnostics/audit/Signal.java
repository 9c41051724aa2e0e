package treeid.diagnostics.audit;

import static treeid.support.InputException.quote;

import java.util.List;
import java.util.Locale;
import treeid.support.InputException;
import treeid.support.Words;

/** The channels that show a pair: one of 0, 1 and z or of volts, or two comparators' "is 1" and "is 0". */
public record Signal(List<String> channels) {
    /** Reads {@code NAME} or {@code IS_ONE,IS_ZERO}. */
    public static Signal parse(String text) {
        List<String> names = Words.items(text, ",");
        if (names.size() > 2 || names.contains(""))
            throw new InputException(quote(text) + " is not a signal; name one channel, or two as IS_ONE,IS_ZERO");
        return new Signal(names);
    }

    /** Whether every name has one word and lacks the other, in any letter case. */
    boolean namedAfter(String word, String otherWord) {
        return channels.stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .allMatch(name -> name.contains(word) && !name.contains(otherWord));
    }

    @Override
    public String toString() {
        return quote(String.join(",", channels));
    }
}
