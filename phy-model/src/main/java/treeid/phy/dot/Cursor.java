package treeid.phy.dot;

import treeid.phy.bus.Location;

/** A place in a text that knows its line and column. LF, CRLF and CR each end a line; columns count code points. */
final class Cursor {
    private final String text;
    private final String source;
    private int offset;
    private int line = 1;
    private int column = 1;

    Cursor(String text, String source) {
        this.text = text;
        this.source = source;
    }

    boolean atEnd() {
        return offset >= text.length();
    }

    /** The character so many places ahead, or NUL beyond the end. */
    char peek(int ahead) {
        return offset + ahead < text.length() ? text.charAt(offset + ahead) : 0;
    }

    char take() {
        char c = text.charAt(offset++);
        if (c == '\n' || (c == '\r' && peek(0) != '\n')) {
            line++;
            column = 1;
        } else if (!Character.isLowSurrogate(c)) {
            column++;
        }
        return c;
    }

    boolean sees(String expected) {
        return text.startsWith(expected, offset);
    }

    /** Moves past the expected text, if it comes next. */
    boolean skip(String expected) {
        if (!sees(expected)) return false;
        for (int i = 0; i < expected.length(); i++) take();
        return true;
    }

    Location location() {
        return new Location(source, line, column);
    }
}
