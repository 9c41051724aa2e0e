package treeid.diagnostics.audit;

import static treeid.support.InputException.quote;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import treeid.phy.Edition;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.support.InputException;
import treeid.support.Quantities;

/**
 * What the user knows of a recording.
 *
 * @param thresholdVolts in place of one from the measured swing
 * @param editions of the ends whose edition is not to be told from their waits
 * @param samplePeriod in place of what the file shows
 * @param glitch a level that is shorter than this is ignored
 */
public record AuditSettings(
        Signal tpa,
        Signal tpb,
        Optional<Double> thresholdVolts,
        Map<End, Edition> editions,
        Length cable,
        Optional<Time> samplePeriod,
        Time glitch) {

    /** Under a tick, which is the shortest that a notify lasts, and over a bit at S100. */
    public static final Time GLITCH = Time.ofNanos(15);

    private static final Time LONGEST_GLITCH = Time.ofNanos(60);
    private static final Pattern VOLTS = Pattern.compile("(?i)(.*?)\\h*(m?)V\\h*");

    public AuditSettings {
        // The cable crosses the pairs, so nothing in the levels tells a swap from a probe at the other end.
        if (tpa.namedAfter("tpb", "tpa") && tpb.namedAfter("tpa", "tpb")) {
            throw new InputException("by their names the pairs are swapped: TPA is given as " + tpa + " and TPB as "
                    + tpb + ". Each end would get the other's verdict");
        }
        if (glitch.compareTo(LONGEST_GLITCH) > 0)
            throw new InputException("a glitch of " + glitch + " could be a handshake; give at most " + LONGEST_GLITCH);
    }

    /** Reads a voltage such as {@code 128mV} or {@code 0.1 V}. */
    public static double parseVolts(String text) {
        Matcher parts = VOLTS.matcher(text);
        if (!parts.matches())
            throw new InputException(quote(text) + " is not a voltage; give a number and mV or V, such as 128mV");
        double volts = Quantities.decimal(parts.group(1), 0, 100_000).doubleValue()
                / (parts.group(2).isEmpty() ? 1 : 1000);
        if (volts == 0) throw new InputException("a threshold of 0 leaves no room for Z");
        return volts;
    }

    /** Those of TPA, and then those of TPB. */
    List<String> channels() {
        return Stream.concat(tpa.channels().stream(), tpb.channels().stream()).toList();
    }

    OptionalLong samplePeriodPs() {
        return samplePeriod.stream().mapToLong(period -> period.femtos() / 1000).findFirst();
    }

    Signal signal(End end) {
        return end == End.NEAR ? tpa : tpb;
    }
}
