package treeid.diagnostics.log;

/** Where and when an entry was logged. The controller's name is empty if the log gives none. */
record Place(String controller, long line, LogTime moment) {
    boolean isTimed() {
        return !Double.isNaN(moment.seconds());
    }

    /** NaN if the log does not tell, so that every comparison fails. */
    double secondsSince(Place earlier) {
        return moment.boot() == earlier.moment.boot() ? moment.seconds() - earlier.moment.seconds() : Double.NaN;
    }
}
