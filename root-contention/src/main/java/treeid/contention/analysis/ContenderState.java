package treeid.contention.analysis;

/**
 * One node of the full model and the wire that leaves it, which holds at most two signals.
 *
 * @param sawRequest whether the last signal received was a request; false once the wait is over
 * @param waited steps of the present wait
 * @param busy steps since the wire was last empty
 * @param age steps since the newest signal was sent
 */
record ContenderState(Phase phase, boolean sawRequest, int waited, Signal oldest, Signal second, int busy, int age) {
    enum Phase {
        FLIP,
        FAST,
        SLOW,
        ASKED,
        ROOT,
        CHILD
    }

    enum Signal {
        NONE,
        REQUEST,
        ACK,
        IDLE
    }

    static final ContenderState START = new ContenderState(Phase.FLIP, true, 0, Signal.NONE, Signal.NONE, 0, 0);

    private static final Phase[] PHASES = Phase.values();
    private static final Signal[] SIGNALS = Signal.values();

    static ContenderState unpack(long word) {
        int low = (int) word;
        int high = (int) (word >>> 32);
        Signal oldest = SIGNALS[low >>> 4 & 3];
        Signal second = SIGNALS[low >>> 6 & 3];
        return new ContenderState(
                PHASES[low & 7], (low & 8) != 0, low >>> 8, oldest, second, high & 0xFFFF, high >>> 16);
    }

    @SuppressWarnings("EnumOrdinal") // the words never outlive the process
    long pack() {
        int low = phase.ordinal() | (sawRequest ? 8 : 0) | oldest.ordinal() << 4 | second.ordinal() << 6 | waited << 8;
        return (long) (busy | age << 16) << 32 | low;
    }

    boolean isWaiting() {
        return phase == Phase.FAST || phase == Phase.SLOW;
    }

    boolean canSend(Signal signal) {
        return second == Signal.NONE || second == signal;
    }

    /** Enters a phase, sending a signal unless it is already the last on the wire. */
    ContenderState send(Signal signal, Phase next, boolean request) {
        if (oldest == Signal.NONE) return new ContenderState(next, request, 0, signal, Signal.NONE, 0, 0);
        if (second == Signal.NONE && oldest != signal)
            return new ContenderState(next, request, 0, oldest, signal, busy, 0);
        return new ContenderState(next, request, 0, oldest, second, busy, age);
    }

    boolean accepts(Signal signal) {
        return switch (phase) {
            case FLIP, FAST, SLOW -> signal == (sawRequest ? Signal.IDLE : Signal.REQUEST);
            case ASKED -> signal == Signal.REQUEST || signal == Signal.ACK;
            case ROOT, CHILD -> false;
        };
    }

    ContenderState receive(Signal signal) {
        Phase next = phase != Phase.ASKED ? phase : signal == Signal.ACK ? Phase.CHILD : Phase.FLIP;
        return new ContenderState(next, signal == Signal.REQUEST, waited, oldest, second, busy, age);
    }

    /** The oldest signal has left the wire. */
    ContenderState delivered() {
        boolean empty = second == Signal.NONE;
        return new ContenderState(phase, sawRequest, waited, second, Signal.NONE, empty ? 0 : busy, empty ? 0 : age);
    }

    boolean waitMayEnd(Timing timing) {
        return isWaiting() && waited >= (phase == Phase.FAST ? timing.fastMin() : timing.slowMin());
    }

    boolean letsTimePass(Timing timing) {
        if (phase == Phase.FLIP) return false;
        if (isWaiting() && waited >= (phase == Phase.FAST ? timing.fastMax() : timing.slowMax())) return false;
        return oldest == Signal.NONE || (second == Signal.NONE ? age : busy) < timing.delaySteps();
    }

    ContenderState later(Timing timing) {
        int step = oldest == Signal.NONE ? 0 : 1;
        int cap = timing.delaySteps() + 1;
        int wait = isWaiting() ? waited + 1 : 0;
        return new ContenderState(
                phase, sawRequest, wait, oldest, second, Math.min(cap, busy + step), Math.min(cap, age + step));
    }
}
