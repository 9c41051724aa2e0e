package treeid.cli.shell;

/** The exit statuses, which scripts depend on. */
public enum ExitStatus {
    SUCCESS(0),
    /** The experiment ran and the answer is no. */
    NO(1),
    BAD_INPUT(2),
    /** A device, link or disk failed. */
    FAULT(3),
    /** No answer within the limits. */
    UNDECIDED(4);

    private final int code;

    ExitStatus(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }
}
