package treeid.check;

/** A table has reached the greatest size that Java can index, so more memory would not help. */
public final class TableFull extends OutOfMemoryError {
    public TableFull(String message) {
        super(message);
    }
}
