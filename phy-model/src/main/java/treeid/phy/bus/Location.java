package treeid.phy.bus;

import treeid.support.InputException;

/** Where something was written: a file with line and column from 1, or (with line 0) a source that has no lines. */
public record Location(String source, int line, int column) {
    static final Location UNKNOWN = new Location("bus", 0, 0);

    public InputException error(String message) {
        return new InputException(this + ": " + message);
    }

    @Override
    public String toString() {
        return line == 0 ? source : source + ":" + line + ":" + column;
    }
}
