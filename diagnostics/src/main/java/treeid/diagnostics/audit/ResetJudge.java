package treeid.diagnostics.audit;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import treeid.diagnostics.audit.AuditedReset.Kind;
import treeid.phy.Edition;
import treeid.support.Words;

/** Judges the length of each reset. The later end joins within a reaction, which the union of the two may add. */
final class ResetJudge {
    static final Span SHORT = Span.ofNanos(1260, 1400);
    static final Span LONG = Span.ofNanos(166_600, 166_700);

    /** An end that sent a short reset waits as long again and 160 ns for its peer, and then sends a long one. */
    private static final Span DOUBLED =
            new Span(2 * SHORT.minPs() + 160_000 + LONG.minPs(), 2 * SHORT.maxPs() + 160_000 + LONG.maxPs());

    private static final long RESET_WAIT_PS = 167_100_000;

    private final Map<Kind, Span> legal = new EnumMap<>(Kind.class);
    private final Set<Kind> seen = EnumSet.noneOf(Kind.class);
    private final Span shortAndLong;
    private final Tally tally = new Tally();

    /** Until when an end may still be in R1, where it takes no notice of a reset, and then adds its own. */
    private long deafUntilPs = Long.MIN_VALUE;

    ResetJudge(Tolerances tolerances) {
        long joinPs = tolerances.reactionPs(End.FAR) - tolerances.orderPs();
        legal.put(Kind.SHORT, SHORT.extended(joinPs));
        legal.put(Kind.LONG, LONG.extended(joinPs));
        legal.put(Kind.DOUBLED, DOUBLED.extended(2 * joinPs));
        shortAndLong = new Span(SHORT.minPs() + LONG.minPs(), SHORT.maxPs() + LONG.maxPs() + 2 * joinPs);
    }

    Kind judge(SeenReset reset) {
        Kind kind = kindOf(reset);
        seen.add(kind);
        deafUntilPs = reset.endPs() + RESET_WAIT_PS;
        if (kind == Kind.ILLEGAL) {
            tally.fail(
                    "the reset at " + Durations.moment(reset.startPs()) + " lasts " + Durations.length(reset.lengthPs())
                            + "; with both ends' resets together on a cable of this length, a short one may last "
                            + legal.get(Kind.SHORT) + ", a long one " + legal.get(Kind.LONG) + " and a doubled one "
                            + legal.get(Kind.DOUBLED));
        } else if (legal.containsKey(kind)) {
            if (legal.get(kind).contains(Span.around(reset.lengthPs(), reset.errorPs()))) tally.meet();
            else tally.doubt();
        }
        return kind;
    }

    /** Both ends have been seen in tree identify. */
    void bothLeftReset() {
        deafUntilPs = Long.MIN_VALUE;
    }

    private Kind kindOf(SeenReset reset) {
        Span possible = Span.around(reset.lengthPs(), reset.errorPs()).extended(reset.leadPs());
        boolean whole = reset.endSeen() && reset.start() != SeenReset.Start.UNSEEN;
        for (Map.Entry<Kind, Span> window : legal.entrySet()) {
            if (whole && window.getValue().meets(possible)) return window.getKey();
        }
        // A reset that software asks for during another follows it with no gap that shows.
        long longs = possible.maxPs() / LONG.minPs();
        if (whole && (longs > 1 ? possible.minPs() <= longs * DOUBLED.maxPs() : shortAndLong.meets(possible)))
            return Kind.OVERLAPPING;
        boolean overlong = possible.minPs() > LONG.maxPs();
        if (overlong && reset.startPs() < deafUntilPs && possible.minPs() < LONG.maxPs() + RESET_WAIT_PS)
            return Kind.OVERLAPPING;
        if (whole && (overlong || reset.start() == SeenReset.Start.SEEN)) return Kind.ILLEGAL;
        return legal.values().stream().allMatch(window -> possible.minPs() > window.maxPs())
                ? Kind.ILLEGAL
                : Kind.CUT_OFF;
    }

    /** A chip of 1995 has only the long reset. */
    Tally tally(Edition near, Edition far) {
        boolean near1995 = near == Edition.IEEE_1394_1995;
        boolean far1995 = far == Edition.IEEE_1394_1995;
        Kind needs1394a = seen.contains(Kind.SHORT) ? Kind.SHORT : Kind.DOUBLED;
        String fault = "there is a " + Words.word(needs1394a) + " reset, but a chip of 1995 sends only long ones, and ";
        if (near1995 && far1995 && seen.contains(needs1394a)) tally.fail(fault + "both ends are judged as such");
        else if (near1995 != far1995 && seen.contains(Kind.SHORT))
            tally.fail(fault + "the " + (near1995 ? "near" : "far") + " end is judged as one");
        return tally;
    }
}
