package treeid.diagnostics.log;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names by which a line shows that it is about FireWire. Any driver counts that speaks of a unit such as fw1.0. */
final class DriverNames {
    static final List<String> KEYWORDS = List.of(
            "firewire|fw_core|fw_ohci|fwohci|pcilynx|sbp2| fw|e1394|i1394|h1394|w1394|v1394|o1394".split("\\|", -1));

    private static final String NAME = "\\b(?:firewire[_-](?:core|ohci|sbp2|net)|fw_(?:core|ohci|sbp2)"
            + "|(?<!net )(?:firewire|fwohci)\\d{1,4}|pcilynx\\d{0,4}|(?:ieee|ohci|eth|raw|dv|video)1394(?:_\\d{1,4})?|sbp2"
            + "|[a-z][\\w-]{1,30}(?= fw\\d{1,4}\\.\\d{1,4}:))";

    static final Pattern MENTION = Pattern.compile(NAME + "\\b");

    /** A driver's name as it opens a message, with that of its card or device. */
    static final Pattern OPENING = Pattern.compile(NAME + "(?: [0-9a-f:]{10}\\.\\d| fw[\\d.]{1,9})?:(?: |$)"
            + "(?:(?:fw-host\\d{1,4}|sbp2|fw[\\d.]{3,9}):(?: |$))?");

    private static final int MOST_SHOWN_CHARS = 200;

    private DriverNames() {}

    /** The line as it was written, from the driver's name on if that opens a message. */
    static String shown(String raw) {
        Matcher opening = OPENING.matcher(raw.toLowerCase(Locale.ROOT));
        int start = opening.find() && opening.start() < raw.length() ? opening.start() : 0;
        String text = raw.substring(start);
        // In JSON the message ends at its closing quote.
        if (start > 0 && raw.charAt(start - 1) == '"') text = text.replaceFirst("(?<!\\\\)\".*", "");
        text = text.strip();
        return text.length() > MOST_SHOWN_CHARS ? text.substring(0, MOST_SHOWN_CHARS) + "..." : text;
    }
}
