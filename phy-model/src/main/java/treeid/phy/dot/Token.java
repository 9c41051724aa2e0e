package treeid.phy.dot;

import treeid.phy.bus.Location;
import treeid.support.InputException;

/** One word or sign of DOT. The text of a string is without its quotes and escapes. */
record Token(Kind kind, String text, Location at) {
    static final String SAVE_AS_UTF8 = "save the file as UTF-8";

    enum Kind {
        /** A name or a value, however it was quoted. */
        ID,
        /** Its text is in lower case. */
        KEYWORD,
        SIGN,
        END
    }

    boolean isId() {
        return kind == Kind.ID;
    }

    boolean isEnd() {
        return kind == Kind.END;
    }

    /** Whether this is the given keyword or sign. */
    boolean is(String keywordOrSign) {
        return kind != Kind.ID && text.equals(keywordOrSign);
    }

    /** The text of a token that matters to the bus. Elsewhere, as in labels, bytes that are not UTF-8 do no harm. */
    String intactText() {
        if (text.indexOf('\uFFFD') >= 0) throw at.error(quoted() + " holds bytes that are not UTF-8; " + SAVE_AS_UTF8);
        return text;
    }

    String quoted() {
        return isEnd() ? "the end of the input" : InputException.quote(text);
    }
}
