package treeid.serial.internal.audit;

import java.util.EnumSet;
import java.util.Set;
import treeid.phy.InputException;
import treeid.phy.internal.Numbers;
import treeid.serial.internal.waveform.Waveform;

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
    private final int first;
    private final double thresholdVolts;
    private final Set<Reading> seen = EnumSet.noneOf(Reading.class);
    private Kind kind;

    /** @param first the place of the pair's first channel among a sample's values */
    PairDecoder(String source, End end, AuditSettings settings, int first) {
        this.first = first;
        name = source + ": " + end.pair() + " (" + settings.signal(end) + ")";
        thresholdVolts = settings.thresholdVolts();
        kind = settings.signal(end).channels().size() == 2 ? Kind.COMPARATORS : Kind.NOT_YET_KNOWN;
    }

    void learn(double[] values) {
        double value = values[first];
        if (kind == Kind.COMPARATORS || kind == Kind.VOLTS || value == 0 || value == 1 || Double.isNaN(value)) return;
        if (value == Waveform.UNDRIVEN) kind = Kind.LEVELS;
        else if (kind == Kind.NOT_YET_KNOWN) kind = Kind.VOLTS;
        else
            throw new InputException(
                    name + " has both z and the value " + Numbers.number(value) + "; give levels or volts");
    }

    void requireKind() {
        if (kind != Kind.NOT_YET_KNOWN) return;
        throw new InputException(
                name + " is never anything but 0 or 1, and such a channel cannot show Z; record the pair's"
                        + " volts, or two comparators as IS_ONE,IS_ZERO");
    }

    Reading reading(double[] values) {
        double value = values[first];
        if (Double.isNaN(value)) return Reading.UNKNOWN;
        if (kind == Kind.COMPARATORS) return compared(value, values[first + 1]);
        if (value == Waveform.UNDRIVEN) return Reading.Z;
        if (kind != Kind.VOLTS) return value == 1 ? Reading.ONE : Reading.ZERO;
        return value > thresholdVolts ? Reading.ONE : value < -thresholdVolts ? Reading.ZERO : Reading.Z;
    }

    private static Reading compared(double isOne, double isZero) {
        if (!Double.isFinite(isOne) || !Double.isFinite(isZero)) return Reading.UNKNOWN;
        if (isOne > COMPARATOR_HIGH) return isZero > COMPARATOR_HIGH ? Reading.UNKNOWN : Reading.ONE;
        return isZero > COMPARATOR_HIGH ? Reading.ZERO : Reading.Z;
    }

    Reading noted(double[] values) {
        learn(values);
        Reading reading = reading(values);
        seen.add(reading);
        return reading;
    }

    void requireZ() {
        if (seen.contains(Reading.Z)) return;
        throw new InputException(name + " is never Z; "
                + (kind == Kind.COMPARATORS
                        ? "both comparators must be low on an idle pair"
                        : "it must be the difference of the pair's two wires, and within the threshold when idle"));
    }
}
