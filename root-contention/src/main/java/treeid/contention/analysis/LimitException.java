package treeid.contention.analysis;

/** A question that cannot be answered within the limits. The message is for the user. */
public final class LimitException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public LimitException(String message) {
        super(message);
    }
}
