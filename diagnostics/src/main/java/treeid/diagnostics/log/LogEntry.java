package treeid.diagnostics.log;

/** What one entry of a log says, whichever program wrote it. */
sealed interface LogEntry
        permits LogEntry.Start,
                LogEntry.Replay,
                LogEntry.Generation,
                LogEntry.Host,
                LogEntry.Packet,
                LogEntry.End,
                LogEntry.Card,
                LogEntry.Boot,
                DriverMessage {
    /** A new set of self-IDs follows. The count of quadlets is 0 if the log does not give it. */
    record Start(int quadlets) implements LogEntry {}

    /** The packets that follow repeat the latest set. */
    record Replay() implements LogEntry {}

    /** The generation to which the packets after it belong. */
    record Generation(int number, Stage stage) implements LogEntry {}

    /** Linux traces one set up to three times, in this order. */
    enum Stage {
        RECEIVED,
        HANDLED,
        NODE_BY_NODE
    }

    /** The controller's own phy ID in the set that follows. */
    record Host(int phyId) implements LogEntry {}

    record Packet(int quadlet, int inverse) implements LogEntry {
        /** For a driver that has checked the inverse and does not print it. */
        static Packet checked(String hex) {
            int quadlet = Integer.parseUnsignedInt(hex, 16);
            return new Packet(quadlet, ~quadlet);
        }
    }

    record End() implements LogEntry {}

    /** The name by which trace events know this controller. */
    record Card(String tracedAs) implements LogEntry {}

    /** The computer has started anew. */
    record Boot() implements LogEntry {}
}
