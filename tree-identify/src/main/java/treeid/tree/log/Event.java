package treeid.tree.log;

/** What waits to be weighed, in the order of the log. */
sealed interface Event permits OpenSet, Event.Note, Event.End {
    /**
     * A message where it stands.
     *
     * @param kind the same for all messages of one row of the tables
     */
    record Note(Message message, String text, String kind, Place place) implements Event {
        /** For a verdict: the line and what it means. */
        String cited() {
            return "line " + place.line() + ": " + message.explanation();
        }
    }

    /** The time at which the log ends. */
    record End(Moment moment) implements Event {}
}
