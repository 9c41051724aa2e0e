package treeid.check;

/** A table has reached the greatest size that Java can index, so more memory would not help. */
public final class TableFull extends OutOfMemoryError {
    private static final long serialVersionUID = 1;

    public TableFull(String message) {
        super(message);
    }
}
