package treeid.diagnostics.log;

import java.time.LocalDate;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ways in which logs write a time. Each method takes a line in lower case, and gives seconds or NaN. */
final class Stamps {
    /** A time stands near the start of a line; one further on belongs to the message. */
    private static final int PREFIX_CHARS = 100;

    private static final double DAY_SECONDS = 86_400;
    private static final double CYCLES_PER_SECOND = 8000;
    private static final List<String> MONTHS = List.of("jan feb mar apr may jun jul aug sep oct nov dec".split(" "));

    private static final Pattern CLOCK = Pattern.compile(
            "(?:(?<year>\\d{4})-(?<month>\\d\\d)-(?<day>\\d\\d)[t ]|(?<name>\\p{L}{2,9})\\.? (?<date>\\d{1,2}) )?(?<![\\d:])"
                    + "(?<h>\\d\\d):(?<m>\\d\\d):(?<s>\\d\\d(?:[.,]\\d{1,9})?)(?![\\d:]\\d)"
                    + "(?:(?<zone>[+-]\\d\\d):?(?<zoneMinutes>\\d\\d)| (?<lateYear>(?:19|20)\\d\\d)\\b)?");
    private static final Pattern MINUTE = Pattern.compile("^\\[ ?([^ \\d\\]]{2,9}) ?(\\d{1,2}) (\\d\\d):(\\d\\d)]");
    private static final Pattern EPOCH = Pattern.compile("^(\\d{9,10}\\.\\d{3,9}) ");
    private static final Pattern JOURNAL_EPOCH = Pattern.compile("\"__realtime_timestamp\" ?: ?\"(\\d{1,18})\"");
    private static final Pattern JOURNAL_UPTIME =
            Pattern.compile("\"_source_monotonic_timestamp\" ?: ?\"(\\d{1,18})\"");
    private static final Pattern JOURNAL_BOOT = Pattern.compile("\"_boot_id\" ?: ?\"([0-9a-f]{1,32})\"");
    private static final Pattern UPTIME = Pattern.compile("\\[ ?(\\d{1,10}\\.\\d{3,9})(?:]| <)");
    private static final Pattern JSON_UPTIME = Pattern.compile("\"time\": ?(\\d{1,10}\\.\\d{1,9})");
    private static final Pattern KMSG = Pattern.compile("^\\d{1,4},\\d{1,18},(\\d{1,18}),[^ ;]{1,40};");
    private static final Pattern TRACE = Pattern.compile(" (\\d{1,10}\\.\\d{6,9}):(?: |$)");
    private static final Pattern STEP = Pattern.compile("^\\[(?: ?\\+|< ?)(\\d{1,10}\\.\\d{3,9})>?]");
    private static final Pattern CYCLE = Pattern.compile("\\b(\\d{3}):(\\d{4}):\\d{4}\\b");

    private Stamps() {}

    /** The date and time of syslog, the journal and {@code dmesg -T}. */
    static double calendar(String line) {
        if (line.contains("\"__realtime")) return number(JOURNAL_EPOCH.matcher(line)) / 1e6;
        // After the uptime, a date is part of the message.
        if (UPTIME.matcher(line).lookingAt()) return Double.NaN;
        double epoch = number(prefix(EPOCH, line));
        if (!Double.isNaN(epoch)) return epoch;
        Matcher found = prefix(CLOCK, line);
        if (!found.find()) return Double.NaN;
        double seconds = whole(found, "h") * 3600
                + whole(found, "m") * 60
                + Double.parseDouble(found.group("s").replace(',', '.'));
        if (found.group("zone") != null) {
            int sign = found.group("zone").startsWith("-") ? -1 : 1;
            seconds -= whole(found, "zone") * 3600 + sign * whole(found, "zoneMinutes") * 60;
        }
        if (found.group("year") != null)
            return seconds + midnight(whole(found, "year"), whole(found, "month"), whole(found, "day"));
        if (found.group("name") == null) return seconds;
        return seconds + midnight(whole(found, "lateYear"), month(found.group("name")), whole(found, "date"));
    }

    /** The minute that {@code dmesg -H} prints when a new one begins. */
    static double minute(String line) {
        Matcher found = MINUTE.matcher(line);
        if (!found.lookingAt()) return Double.NaN;
        return midnight(0, month(found.group(1)), Integer.parseInt(found.group(2)))
                + Integer.parseInt(found.group(3)) * 3600
                + Integer.parseInt(found.group(4)) * 60;
    }

    /** The kernel's time since boot. In a dated log, other programs print their own in the same way. */
    static double uptime(String line, boolean dated) {
        if (line.contains("\"_source_mono")) return number(JOURNAL_UPTIME.matcher(line)) / 1e6;
        if (line.contains("\"time\":")) return number(JSON_UPTIME.matcher(line));
        Matcher found = prefix(UPTIME, line);
        if (!found.find()) return number(prefix(KMSG, line)) / 1e6;
        return dated && line.lastIndexOf("kernel", found.start()) < 0 ? Double.NaN : Double.parseDouble(found.group(1));
    }

    static double trace(String line) {
        return number(prefix(TRACE, line));
    }

    /** The time since the line before. */
    static double step(String line) {
        return number(prefix(STEP, line));
    }

    /** The bus's cycle timer, which an analyser prints. It wraps. */
    static double cycleTimer(String line) {
        Matcher found = prefix(CYCLE, line);
        return found.find()
                ? Integer.parseInt(found.group(1)) + Integer.parseInt(found.group(2)) / CYCLES_PER_SECOND
                : Double.NaN;
    }

    /** The journal's name for the boot, or an empty one. */
    static String bootId(String line) {
        if (!line.contains("\"_boot_id")) return "";
        Matcher found = JOURNAL_BOOT.matcher(line);
        return found.find() ? found.group(1) : "";
    }

    /** Of a month in another language only the day counts. */
    private static int month(String name) {
        return Math.max(0, MONTHS.indexOf(name.substring(0, Math.min(3, name.length())))) + 1;
    }

    /** Year 0 stands for an unknown one. It is a leap year, so no two dates fall together. */
    private static double midnight(int year, int month, int day) {
        return (LocalDate.of(year, 1, 1).plusMonths(month - 1L).toEpochDay() + day - 1) * DAY_SECONDS;
    }

    private static Matcher prefix(Pattern pattern, String line) {
        return pattern.matcher(line).region(0, Math.min(PREFIX_CHARS, line.length()));
    }

    private static double number(Matcher matcher) {
        return matcher.find() ? Double.parseDouble(matcher.group(1)) : Double.NaN;
    }

    private static int whole(Matcher found, String group) {
        return found.group(group) == null ? 0 : Integer.parseInt(found.group(group));
    }
}
