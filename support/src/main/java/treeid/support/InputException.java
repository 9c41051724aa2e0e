package treeid.support;

import java.util.function.Supplier;

/** Input that cannot be used. The message is for the user: it gives the place, the value, the rule and the way out. */
public final class InputException extends IllegalArgumentException {
    public InputException(String message) {
        super(message);
    }

    /** Quotes a user's value for a message, shortened if it would swamp it. */
    public static String quote(String value) {
        int most = 60;
        boolean fits = value.codePointCount(0, value.length()) <= most;
        return "'" + (fits ? value : value.substring(0, value.offsetByCodePoints(0, most)) + "...") + "'";
    }

    /** Puts a place, such as an option's name, before any complaint about what is read there. */
    public static <T> T at(Object place, Supplier<T> reader) {
        try {
            return reader.get();
        } catch (InputException e) {
            throw new InputException(place + ": " + e.getMessage());
        }
    }
}
