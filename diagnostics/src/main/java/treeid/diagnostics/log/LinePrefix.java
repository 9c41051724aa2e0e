package treeid.diagnostics.log;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What stands before an entry: headers and the controller's name. */
final class LinePrefix {
    private static final Pattern CONTROLLER = Pattern.compile(
            "(?:\\b([0-9a-f]{4}:[0-9a-f]{2}:[0-9a-f]{2}\\.\\d|fw-host\\d{1,4}|ohci1394_\\d{1,4}|(?:pcilynx|fwohci|firewire)\\d{1,4}): ?"
                    + "|(card_index=\\d{1,4}) )$");
    private static final int LONGEST_CONTROLLER = 20;
    private static final Pattern UNIT = Pattern.compile("\\b(fw\\d{1,4})\\.\\d{1,4}: ?$");
    private static final Pattern HEADER = Pattern.compile(
            "^(?:.{0,30}\\d\\d:\\d\\d:\\d\\d\\S{0,20} \\S{1,64} \\S{1,64}: |kernel: )?(?:(?:<\\d>)?\\[[^\\]]{0,30}[.:][^\\]]{0,30}] ?)?");

    private LinePrefix() {}

    /** The controller named at the very end of the text, or else an empty name. */
    static String controller(String before) {
        Matcher found =
                CONTROLLER.matcher(before).region(Math.max(0, before.length() - LONGEST_CONTROLLER), before.length());
        if (!found.find()) return "";
        // On BSD a card speaks under two names.
        return found.group(1) != null
                ? found.group(1).replace("firewire", "fwohci")
                : found.group(2).replace("_index=", " ");
    }

    /** The device whose unit is named at the very end of the text, or else an empty name. */
    static String device(String before) {
        Matcher found = UNIT.matcher(before).region(Math.max(0, before.length() - LONGEST_CONTROLLER), before.length());
        return found.find() ? found.group(1) : "";
    }

    /** The line without the headers of syslog and dmesg. */
    static String strip(String line) {
        return HEADER.matcher(line).replaceFirst("");
    }
}
