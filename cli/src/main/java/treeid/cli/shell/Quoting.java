package treeid.cli.shell;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;

/** How the words of a command are written for a shell. */
enum Quoting {
    POSIX,
    /** For cmd and PowerShell. A batch file's arguments are split at commas and equals signs, and PowerShell reads @. */
    WINDOWS;

    String command(List<String> words) {
        Pattern plain = Pattern.compile(this == POSIX ? "[\\w@%+=:,./-]+" : "[\\w+:./\\\\-]+");
        return words.stream()
                .map(word -> plain.matcher(word).matches() ? word : quoted(word))
                .collect(joining(" ", "treeid ", ""));
    }

    /** On Windows a quote is doubled, and so are the backslashes before one, which would otherwise escape it. */
    private String quoted(String word) {
        if (this == POSIX) return "'" + word.replace("'", "'\\''") + "'";
        return '"' + word.replaceAll("(\\\\+)(?=\"|\\z)", "$1$1").replace("\"", "\"\"") + '"';
    }
}
