package treeid.diagnostics.log;

import java.util.OptionalDouble;

/** Where and when an entry was logged. The controller's name is empty if the log gives none. */
record Place(String controller, long line, LogTime moment) {
    Origin origin() {
        return new Origin(
                controller, line, moment.isTimed() ? OptionalDouble.of(moment.seconds()) : OptionalDouble.empty());
    }
}
