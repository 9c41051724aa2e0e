package treeid.diagnostics.log;

/** What one entry of a log says, whichever program wrote it. */
sealed interface LogEntry
        permits LogEntry.Boundary, LogEntry.Generation, LogEntry.Packet, LogEntry.Card, LogEntry.Boot, DriverMessage {
    /**
     * One set of self-IDs is over, and this is what the log tells of the next.
     *
     * @param quadlets how many follow, or 0 if the log does not say
     * @param host the controller's own phy ID, or -1
     * @param replay whether the packets only repeat the latest set
     */
    record Boundary(int quadlets, int host, boolean replay) implements LogEntry {
        static final Boundary PLAIN = new Boundary(0, -1, false);
    }

    /** The generation to which the packets after it belong. */
    record Generation(int number, Stage stage) implements LogEntry {}

    /** Linux traces one set up to three times, in this order. */
    enum Stage {
        RECEIVED,
        HANDLED,
        NODE_BY_NODE
    }

    record Packet(int quadlet, int inverse) implements LogEntry {
        /** For a driver that has checked the inverse and does not print it. */
        static Packet checked(int quadlet) {
            return new Packet(quadlet, ~quadlet);
        }
    }

    /** The name by which trace events know this controller. */
    record Card(String tracedAs) implements LogEntry {}

    /** The computer has started anew. */
    record Boot() implements LogEntry {}
}
