package treeid.tree.log;

/** What one entry of a log says, whichever program wrote it. */
sealed interface LogEntry {
    /** A new set of self-IDs follows. The count of quadlets is 0 if the log does not give it. */
    record Start(int quadlets) implements LogEntry {}

    /** The generation to which the packets after it belong. */
    record Generation(int number) implements LogEntry {}

    record Packet(int quadlet, int inverse) implements LogEntry {
        /** For a driver that has checked the inverse and does not print it. */
        static Packet checked(String hex) {
            int quadlet = Integer.parseUnsignedInt(hex, 16);
            return new Packet(quadlet, ~quadlet);
        }
    }

    record End() implements LogEntry {}

    /** A driver's error. Most come once the driver has given up on the set. */
    record Complaint(String explanation, boolean endsSet) implements LogEntry {}
}
