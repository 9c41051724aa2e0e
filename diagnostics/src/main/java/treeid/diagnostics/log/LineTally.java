package treeid.diagnostics.log;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import treeid.support.Words;

/** Counts the repeats of each text, for a bounded number of texts. */
final class LineTally {
    private static final int MOST_TEXTS = 40;

    private final Map<String, LoggedLine> lines = new LinkedHashMap<>();
    private final String noun;
    private long unlisted;

    LineTally(String noun) {
        this.noun = noun;
    }

    void add(String text, long line, String explanation) {
        LoggedLine first = lines.getOrDefault(text, new LoggedLine(text, line, 0, explanation));
        if (first.count() == 0 && lines.size() == MOST_TEXTS) unlisted++;
        else lines.put(text, new LoggedLine(text, first.line(), first.count() + 1, first.explanation()));
    }

    List<LoggedLine> lines() {
        return List.copyOf(lines.values());
    }

    Optional<String> warning() {
        return unlisted == 0
                ? Optional.empty()
                : Optional.of(Words.count(unlisted, "more " + noun) + " of the drivers: not listed");
    }
}
