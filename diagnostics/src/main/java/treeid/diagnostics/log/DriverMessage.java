package treeid.diagnostics.log;

/**
 * What one of a driver's messages means.
 *
 * @param explanation empty for a routine message, which is not listed
 * @param nodes the least number of nodes that it proves, or 0
 * @param device the driver's name for the device or node, if it speaks of one
 * @param oncePerReset whether its repeats for one device count resets
 * @param endsSet whether the driver has given up on the self-IDs that it was reading
 * @param nextStep for a fault of the computer, what to do about it; else empty
 */
record DriverMessage(
        Symptom sign,
        String explanation,
        int nodes,
        String device,
        boolean oncePerReset,
        boolean endsSet,
        String nextStep)
        implements LogEntry {
    static final DriverMessage ROUTINE = Symptom.NONE.saying("");

    /** Such a line is printed at each reset, and another at its end. */
    static final DriverMessage RESET_BEGUN = Symptom.RESET_BEGUN.saying("").countingResets();

    static final DriverMessage RESET_ENDED = Symptom.RESET_ENDED.saying("");

    static DriverMessage computerFault(String explanation, String nextStep) {
        return new DriverMessage(Symptom.CARD_FAULT, explanation, 0, "", false, false, nextStep);
    }

    boolean blamesComputer() {
        return !nextStep.isEmpty();
    }

    DriverMessage withNodes(int least) {
        return new DriverMessage(sign, explanation, least, device, oncePerReset, endsSet, nextStep);
    }

    DriverMessage about(String name) {
        return new DriverMessage(sign, explanation, nodes, name, oncePerReset, endsSet, nextStep);
    }

    DriverMessage countingResets() {
        return new DriverMessage(sign, explanation, nodes, device, true, endsSet, nextStep);
    }

    DriverMessage endingSet() {
        return new DriverMessage(sign, explanation, nodes, device, oncePerReset, true, nextStep);
    }
}
