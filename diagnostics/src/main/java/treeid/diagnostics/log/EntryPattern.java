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

    /** An entry says nothing until it is given a meaning. */
    static EntryPattern anywhere(String keyword, String regex) {
        return new EntryPattern(keyword, Pattern.compile(regex), match -> List.of());
    }

    static EntryPattern afterDriver(String regex) {
        return anywhere("", regex);
    }

    EntryPattern means(Symptom sign, String explanation) {
        return means(sign.saying(explanation));
    }

    EntryPattern means(LogEntry entry) {
        return means(match -> entry);
    }

    EntryPattern means(Function<MatchResult, LogEntry> entry) {
        return meansSeveral(entry.andThen(List::of));
    }

    EntryPattern meansSeveral(Function<MatchResult, List<LogEntry>> entries) {
        return new EntryPattern(keyword, pattern, entries);
    }
}
