package treeid.tree.log;

import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What stands before an entry: a time and the controller's name. */
final class LinePrefix {
    private static final Pattern CONTROLLER = Pattern.compile(
            "(?:\\b([0-9a-f]{4}:[0-9a-f]{2}:[0-9a-f]{2}\\.\\d|fw-host\\d{1,4}|ohci1394_\\d{1,4}|pcilynx\\d{1,4}): ?"
                    + "|(card_index=\\d{1,4}) )$");
    private static final int LONGEST_CONTROLLER = 20;
    private static final Pattern TIME = Pattern.compile(
            "\\[ ?(?<uptime>\\d{1,10}\\.\\d{3,9})]| (?<trace>\\d{1,10}\\.\\d{6}):"
                    + "|\\b(?<second>\\d{3}):(?<cycle>\\d{4}):\\d{4}|(?<!\\d)(?<h>\\d\\d):(?<m>\\d\\d):(?<s>\\d\\d(?:\\.\\d{1,9})?)");
    private static final Pattern HEADER = Pattern.compile(
            "^(?:.{0,30}\\d\\d:\\d\\d:\\d\\d\\S{0,20} \\S{1,64} \\S{1,64}: |kernel: )?(?:(?:<\\d>)?\\[[^\\]]{0,30}[.:][^\\]]{0,30}] ?)?");
    private static final double CYCLES_PER_SECOND = 8000;

    private LinePrefix() {}

    /** The controller named at the very end of the text, or else an empty name. */
    static String controller(String before) {
        Matcher found =
                CONTROLLER.matcher(before).region(Math.max(0, before.length() - LONGEST_CONTROLLER), before.length());
        if (!found.find()) return "";
        return found.group(1) != null ? found.group(1) : found.group(2).replace("_index=", " ");
    }

    /** The last time in the text, from whatever origin the log has. */
    static OptionalDouble seconds(String before) {
        OptionalDouble last = OptionalDouble.empty();
        for (Matcher found = TIME.matcher(before); found.find(); ) last = OptionalDouble.of(seconds(found));
        return last;
    }

    private static double seconds(Matcher found) {
        if (found.group("uptime") != null) return number(found, "uptime");
        if (found.group("trace") != null) return number(found, "trace");
        if (found.group("cycle") != null) return number(found, "second") + number(found, "cycle") / CYCLES_PER_SECOND;
        return (number(found, "h") * 60 + number(found, "m")) * 60 + number(found, "s");
    }

    private static double number(Matcher found, String group) {
        return Double.parseDouble(found.group(group));
    }

    /** The line without the headers of syslog and dmesg. */
    static String strip(String line) {
        return HEADER.matcher(line).replaceFirst("");
    }
}
