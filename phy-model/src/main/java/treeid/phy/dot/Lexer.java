package treeid.phy.dot;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import treeid.phy.bus.Location;
import treeid.support.InputException;

/** Splits DOT into tokens. Ref: Graphviz, "DOT Language". */
final class Lexer {
    private static final Set<String> KEYWORDS = Set.of("strict", "graph", "digraph", "subgraph", "node", "edge");
    private static final String SIGNS = "{}[]=;,:";
    private static final String CURLY_QUOTES = "“”„‘’«»";
    private static final String DASHES = "–—−→";

    /** Graphviz would split 10ns in two, which nobody means. */
    private static final Pattern NUMBER_WITH_UNIT =
            Pattern.compile("-?(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]\\d++)?+[^.+-]*+");

    private final Cursor cursor;
    private final boolean looseNames;
    private boolean afterEquals;

    /** With {@code looseNames}, a name may hold hyphens and points without quotes, which are awkward in a shell. */
    Lexer(String text, String source, boolean looseNames) {
        cursor = new Cursor(text, source);
        this.looseNames = looseNames;
        if (text.indexOf(0) >= 0) {
            while (cursor.peek(0) != 0) cursor.take();
            throw cursor.location().error("found a NUL byte, as in UTF-16 or a binary file; " + Token.SAVE_AS_UTF8);
        }
    }

    Token next() {
        skipBlanks();
        Token token = scan(cursor.location());
        afterEquals = token.is("=");
        return token;
    }

    private Token scan(Location at) {
        if (cursor.atEnd()) return new Token(Token.Kind.END, "", at);
        if (cursor.skip("--")) return new Token(Token.Kind.SIGN, "--", at);
        if (cursor.skip("->")) return new Token(Token.Kind.SIGN, "->", at);
        char c = cursor.peek(0);
        if (SIGNS.indexOf(c) >= 0) return new Token(Token.Kind.SIGN, String.valueOf(cursor.take()), at);
        if (c == '"' || c == '<') return new Token(Token.Kind.ID, joinedStrings(), at);
        if (inWord(c) || (c == '-' && (isDigit(cursor.peek(1)) || cursor.peek(1) == '.'))) return word(at);
        throw at.error(stray(c));
    }

    private static String stray(char c) {
        if (CURLY_QUOTES.indexOf(c) >= 0) return c + " is a curly quote; DOT takes only straight ones, so type \"";
        if (c == '\'') return "DOT has no single quotes; type \" instead";
        String shown = InputException.quote(String.valueOf(c));
        if (c == '-' || DASHES.indexOf(c) >= 0) {
            return shown + " is not a cable; type two hyphens, as in a -- b, or put a name that holds it in quotes";
        }
        return shown + " cannot stand here; put a name or value that holds it in double quotes";
    }

    private void skipBlanks() {
        while (!cursor.atEnd()) {
            char c = cursor.peek(0);
            if (isBlank(c)) {
                cursor.take();
            } else if ((c == '#' && !afterEquals) || cursor.sees("//")) { // color=#f00 must not swallow its line
                while (!cursor.atEnd() && cursor.peek(0) != '\n' && cursor.peek(0) != '\r') cursor.take();
            } else if (cursor.sees("/*")) {
                skipBlockComment();
            } else {
                return;
            }
        }
    }

    private void skipBlockComment() {
        Location start = cursor.location();
        cursor.skip("/*");
        while (!cursor.skip("*/")) {
            if (cursor.atEnd()) throw start.error("this comment never ends; close it with */");
            cursor.take();
        }
    }

    private Token word(Location at) {
        StringBuilder letters = new StringBuilder().append(cursor.take());
        while (continues(letters)) letters.append(cursor.take());
        String word = letters.toString();
        boolean plain = word.indexOf('-') < 0 && word.indexOf('.') < 0;
        if (!plain && !looseNames && !NUMBER_WITH_UNIT.matcher(word).matches()) {
            throw at.error(InputException.quote(word)
                    + " needs double quotes; without them a name holds only letters, digits and _");
        }
        String lower = word.toLowerCase(Locale.ROOT);
        return KEYWORDS.contains(lower) ? new Token(Token.Kind.KEYWORD, lower, at) : new Token(Token.Kind.ID, word, at);
    }

    private boolean continues(CharSequence word) {
        char c = cursor.peek(0);
        if (c == '-') return inWord(cursor.peek(1));
        if (looseNames && afterEquals && (c == '/' || c == '@')) return inWord(cursor.peek(1)); // as in a back-off rule
        if (c == '+') return isDigit(word.charAt(0)) && Character.toLowerCase(word.charAt(word.length() - 1)) == 'e';
        return inWord(c);
    }

    private String joinedStrings() {
        StringBuilder text = new StringBuilder();
        do {
            skipBlanks();
            Location start = cursor.location();
            if (cursor.skip("\"")) quoted(start, text);
            else if (cursor.skip("<")) html(start, text);
            else throw start.error("+ joins only quoted strings; put what follows it in double quotes");
            afterEquals = false;
            skipBlanks();
        } while (cursor.skip("+"));
        return text.toString();
    }

    private void quoted(Location start, StringBuilder text) {
        while (!cursor.skip("\"")) {
            if (cursor.atEnd()) throw start.error("this string never ends; close it with a straight \"");
            if (cursor.skip("\\\r\n") || cursor.skip("\\\n") || cursor.skip("\\\r")) continue;
            // Graphviz keeps both of two backslashes until it draws them. One is kept here, so that any name can be
            // spelled.
            if (cursor.sees("\\\"") || cursor.sees("\\\\") || cursor.sees("\r\n")) cursor.take();
            text.append(cursor.take());
        }
    }

    private void html(Location start, StringBuilder text) {
        int depth = 1;
        while (true) {
            if (cursor.atEnd()) throw start.error("this HTML string never ends; give every < its >");
            char c = cursor.take();
            if (c == '<') depth++;
            if (c == '>' && --depth == 0) return;
            text.append(c);
        }
    }

    private static boolean inWord(char c) {
        if (c < 128) return Character.isLetterOrDigit(c) || c == '_' || c == '.';
        return !isBlank(c) && CURLY_QUOTES.indexOf(c) < 0 && DASHES.indexOf(c) < 0;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isBlank(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF' || c == '\u200B';
    }
}
