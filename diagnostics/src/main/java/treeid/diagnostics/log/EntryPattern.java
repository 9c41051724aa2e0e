package treeid.diagnostics.log;

import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * One kind of entry. Its pattern sees text in lower case with single spaces, so it holds across a wrapped line.
 *
 * @param keyword four or more characters that every match holds; lines far from any keyword are never searched. It is
 *     empty for words that any driver might print, which count only straight after a FireWire driver's name.
 */
record EntryPattern(String keyword, Pattern pattern, Function<MatchResult, List<LogEntry>> meaning) {
    static final String QUADLET = "(?:0x)?([0-9a-f]{8})\\b";

    static EntryPattern of(String keyword, String regex, Function<MatchResult, LogEntry> meaning) {
        return several(keyword, regex, match -> List.of(meaning.apply(match)));
    }

    static EntryPattern several(String keyword, String regex, Function<MatchResult, List<LogEntry>> meaning) {
        return new EntryPattern(keyword, Pattern.compile(regex), meaning);
    }

    /** An entry that says nothing new, but whose quadlet must not be taken for a bare one. */
    static EntryPattern ignored(String keyword, String regex) {
        return several(keyword, regex, match -> List.of());
    }

    static EntryPattern afterDriver(String regex, Function<MatchResult, LogEntry> meaning) {
        return of("", regex, meaning);
    }

    static EntryPattern afterDriver(String regex, Symptom sign, String explanation) {
        return afterDriver(regex, match -> DriverMessage.of(sign, explanation));
    }

    static EntryPattern routine(String regex) {
        return afterDriver(regex, match -> DriverMessage.ROUTINE);
    }

    boolean needsDriver() {
        return keyword.isEmpty();
    }
}
