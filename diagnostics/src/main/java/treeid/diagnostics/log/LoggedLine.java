package treeid.diagnostics.log;

/** A text that a log holds: its first line, how often it came and what it means, which is empty if that is not known. */
public record LoggedLine(String text, long line, long count, String explanation) {}
