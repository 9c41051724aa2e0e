package treeid.diagnostics.waveform;

import java.util.Locale;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The units that instruments write. */
final class Units {
    private static final Pattern TIME = Pattern.compile(
            "(|m|milli|u|µ|μ|micro|n|nano|p|pico|f|femto)(?:s|secs?|seconds?)", Pattern.CASE_INSENSITIVE);
    private static final Pattern VOLTS =
            Pattern.compile("(|m|milli|u|µ|μ|micro)(?:v|volts?)(?: dc)?", Pattern.CASE_INSENSITIVE);

    private Units() {}

    static OptionalDouble picoseconds(String unit) {
        return scaled(TIME, unit, 12);
    }

    static OptionalDouble volts(String unit) {
        return scaled(VOLTS, unit, 0);
    }

    private static OptionalDouble scaled(Pattern kind, String unit, int exponent) {
        Matcher parts = kind.matcher(unit);
        if (!parts.matches()) return OptionalDouble.empty();
        int prefix = switch (parts.group(1).toLowerCase(Locale.ROOT)) {
            case "" -> 0;
            case "m", "milli" -> -3;
            case "n", "nano" -> -9;
            case "p", "pico" -> -12;
            case "f", "femto" -> -15;
            default -> -6;
        };
        return OptionalDouble.of(Math.pow(10, exponent + prefix));
    }
}
