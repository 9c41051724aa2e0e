package treeid.tree.log;

import java.util.OptionalDouble;

/** Where and when an entry was logged. The controller's name is empty if the log gives none. */
record Place(String controller, long line, Moment moment) {
    Origin origin() {
        return new Origin(
                controller, line, moment.isTimed() ? OptionalDouble.of(moment.seconds()) : OptionalDouble.empty());
    }
}
