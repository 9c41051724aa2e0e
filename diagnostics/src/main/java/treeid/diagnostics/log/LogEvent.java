package treeid.diagnostics.log;

/** What waits to be weighed, in the order of the log. */
sealed interface LogEvent permits OpenSet, LogEvent.Note, LogEvent.End {
    /**
     * A message where it stands.
     *
     * @param kind the same for all messages of one row of the tables
     */
    record Note(DriverMessage message, String text, String kind, Place place) implements LogEvent {
        /** For what treeid concludes itself, which is weighed but not listed. */
        Note(DriverMessage message, Place place) {
            this(message, "", "", place);
        }

        /** For a verdict: the line and what it means. */
        String cited() {
            return "line " + place.line() + ": " + message.explanation();
        }
    }

    /** The time at which the log ends. */
    record End(LogTime moment) implements LogEvent {}
}
