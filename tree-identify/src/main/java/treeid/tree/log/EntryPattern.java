package treeid.tree.log;

import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * One kind of entry. Its pattern sees text in lower case with single spaces, so it holds across a wrapped line.
 *
 * @param keyword a single word that every match holds; lines far from any keyword are never searched
 */
record EntryPattern(String keyword, Pattern pattern, Function<MatchResult, List<LogEntry>> meaning) {
    static final String QUADLET = "(?:0x)?([0-9a-f]{8})\\b";

    static EntryPattern of(String keyword, String regex, Function<MatchResult, LogEntry> meaning) {
        return new EntryPattern(keyword, Pattern.compile(regex), match -> List.of(meaning.apply(match)));
    }

    /** An entry that says nothing new, but whose quadlet must not be taken for a bare one. */
    static EntryPattern ignored(String keyword, String regex) {
        return new EntryPattern(keyword, Pattern.compile(regex), match -> List.of());
    }
}
