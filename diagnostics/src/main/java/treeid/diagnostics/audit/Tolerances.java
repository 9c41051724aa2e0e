package treeid.diagnostics.audit;

import treeid.serial.monitor.Limits;

/**
 * What a recording leaves open.
 *
 * @param samplePs a length that is measured is wrong by less than this
 * @param glitchPs a level that is shorter is ignored
 * @param cablePs the cable's delay, one way
 */
record Tolerances(long samplePs, long glitchPs, long cablePs) {
    /** A tick, and the rounding of a file's times. Beyond it a whole handshake can look like a glitch. */
    private static final long COARSEST_SAMPLE_PS = 22_000;

    private static final long SKEW_PS = 20_000;
    private static final long REACTION_PS = Math.round(Limits.REACTION_TICKS * Span.TICK_PS);

    /** One cycle of a chip that runs at the base rate. */
    private static final long SHORTEST_NOTIFY_PS = 10_172;

    /** Beyond a second the period makes no difference, and sums of it could overflow. */
    private static final long LONGEST_SAMPLE_PS = 1_000_000_000_000L;

    /** A single sample is always taken for a glitch. */
    static Tolerances of(long periodPs, AuditSettings settings) {
        long samplePs = Math.min(periodPs, LONGEST_SAMPLE_PS);
        long glitchPs = Math.max(settings.glitch().femtos() / 1000, samplePs + samplePs / 2);
        return new Tolerances(samplePs, glitchPs, settings.cable().delay().femtos() / 1000);
    }

    boolean tooCoarse() {
        return samplePs > COARSEST_SAMPLE_PS;
    }

    boolean mayMissNotify(long risePs) {
        return samplePs + risePs > SHORTEST_NOTIFY_PS;
    }

    /** How far changes on different channels may be out of order. */
    long orderPs() {
        return SKEW_PS + samplePs;
    }

    /** From a change at the probe to an end's answer there. A probe in mid-cable is a whole trip from the near end too. */
    long reactionPs(End end) {
        return REACTION_PS + (end == End.FAR ? 2 : 1) * cablePs + orderPs();
    }
}
