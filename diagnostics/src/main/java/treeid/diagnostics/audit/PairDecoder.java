package treeid.diagnostics.audit;

import java.util.Optional;
import treeid.diagnostics.waveform.Waveform;
import treeid.support.InputException;

/** Reads one pair off its channels. A lone channel's 0 is a level until another value shows that it is volts. */
final class PairDecoder {
    private enum Kind {
        NOT_YET_KNOWN,
        LEVELS,
        VOLTS,
        COMPARATORS
    }

    /** Above the low of any logic family, and below the 1 of a digital channel. */
    private static final double COMPARATOR_HIGH = 0.9;

    private final String name;

    /** The place of the pair's first channel among a sample's values. */
    private final int first;

    private final End end;
    private final VoltsDecoder volts;
    private Kind kind;
    private boolean seenZ;

    PairDecoder(String source, End end, AuditSettings settings) {
        first = end == End.NEAR ? 0 : settings.tpa().channels().size();
        name = source + ": " + end.pair() + " (" + settings.signal(end) + ")";
        this.end = end;
        volts = new VoltsDecoder(settings.thresholdVolts());
        kind = settings.signal(end).channels().size() == 2 ? Kind.COMPARATORS : Kind.NOT_YET_KNOWN;
    }

    void learn(double[] values) {
        double value = values[first];
        if (kind == Kind.COMPARATORS || value == 0 || value == 1 || Double.isNaN(value)) return;
        Kind shown = value == Waveform.UNDRIVEN ? Kind.LEVELS : Kind.VOLTS;
        if (kind != Kind.NOT_YET_KNOWN && kind != shown)
            throw new InputException(name + " has both z and values other than 0 and 1; give levels or volts");
        kind = shown;
    }

    void requireKind() {
        if (kind != Kind.NOT_YET_KNOWN) return;
        throw new InputException(
                name + " is never anything but 0 or 1, and such a channel cannot show Z; record the pair's"
                        + " volts, or two comparators as IS_ONE,IS_ZERO");
    }

    /** Reads a block of samples, whose channels are the rows of {@code values}. */
    void decode(long[] timesPs, double[][] values, int count, Reading[] readings) {
        if (kind == Kind.VOLTS) volts.decode(timesPs, values[first], count, readings);
        for (int i = 0; i < count; i++) {
            if (kind == Kind.COMPARATORS) readings[i] = compared(values[first][i], values[first + 1][i]);
            else if (kind == Kind.LEVELS) readings[i] = level(values[first][i]);
            seenZ |= readings[i] == Reading.Z;
        }
    }

    /** An edge between two samples is not seen, but noise can still move it. */
    long risePs(long samplePs) {
        return kind == Kind.VOLTS ? Math.max(volts.risePs(), samplePs / 2) : 0;
    }

    Optional<String> flaw() {
        return volts.flaw().map(clause -> end.pair() + " " + clause);
    }

    private static Reading level(double value) {
        if (Double.isNaN(value)) return Reading.UNKNOWN;
        return value == Waveform.UNDRIVEN ? Reading.Z : value == 1 ? Reading.ONE : Reading.ZERO;
    }

    private static Reading compared(double isOne, double isZero) {
        if (!Double.isFinite(isOne) || !Double.isFinite(isZero)) return Reading.UNKNOWN;
        if (isOne > COMPARATOR_HIGH) return isZero > COMPARATOR_HIGH ? Reading.UNKNOWN : Reading.ONE;
        return isZero > COMPARATOR_HIGH ? Reading.ZERO : Reading.Z;
    }

    void requireZ() {
        if (seenZ) return;
        throw new InputException(name + " is never Z; "
                + (kind == Kind.COMPARATORS
                        ? "both comparators must be low on an idle pair"
                        : "it must be the difference of the pair's two wires, and within the threshold when idle"));
    }
}
