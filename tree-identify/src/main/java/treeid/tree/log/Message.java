package treeid.tree.log;

/**
 * What one of a driver's messages means.
 *
 * @param explanation empty for a routine message, which is not listed
 * @param nodes the least number of nodes that it proves, or 0
 * @param device the driver's name for the device, if it speaks of one
 * @param oncePerReset whether its repeats count resets
 * @param endsSet whether the driver has given up on the self-IDs that it was reading
 */
record Message(Sign sign, String explanation, int nodes, String device, boolean oncePerReset, boolean endsSet)
        implements LogEntry {
    static final Message ROUTINE = of(Sign.NONE, "");

    static Message of(Sign sign, String explanation) {
        return new Message(sign, explanation, 0, "", false, false);
    }

    Message withNodes(int least) {
        return new Message(sign, explanation, least, device, oncePerReset, endsSet);
    }

    Message about(String name) {
        return new Message(sign, explanation, nodes, name, oncePerReset, endsSet);
    }

    Message countingResets() {
        return new Message(sign, explanation, nodes, device, true, endsSet);
    }

    Message endingSet() {
        return new Message(sign, explanation, nodes, device, oncePerReset, true);
    }
}
