package treeid.contention.analysis;

import java.util.function.Supplier;

/** A question that cannot be answered within the limits. The message is for the user. */
public final class LimitException extends RuntimeException {
    public LimitException(String message) {
        super(message);
    }

    /** Asks a question, and adds the advice that suits it to any limit that it meets. */
    public static <T> T advising(String advice, Supplier<T> question) {
        try {
            return question.get();
        } catch (LimitException e) {
            throw new LimitException(e.getMessage() + "; " + advice);
        }
    }
}
