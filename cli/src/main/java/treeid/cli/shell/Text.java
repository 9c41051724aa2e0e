package treeid.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import treeid.support.Words;

/** Sentences, columns and commands for people. */
public final class Text {

    private Text() {}

    public static String sentence(String clause) {
        return capitalised(clause) + ".";
    }

    public static String capitalised(String text) {
        return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
    }

    /** The columns that a text takes on a terminal, where East Asian characters and emoji take two. */
    public static int width(String text) {
        int width = 0;
        String shown = Words.printable(text);
        for (int i = 0; i < shown.length(); i = shown.offsetByCodePoints(i, 1)) {
            int c = shown.codePointAt(i);
            boolean wide = (c >= 0x2E80 && c <= 0xD7A3) || (c >= 0xFF01 && c <= 0xFF60) || c >= 0x1F300;
            width += Character.getType(c) == Character.NON_SPACING_MARK ? 0 : wide ? 2 : 1;
        }
        return width;
    }

    public static String padded(String text, int width) {
        return text + " ".repeat(Math.max(0, width - width(text)));
    }

    public static String rightAligned(String text, int width) {
        return " ".repeat(Math.max(0, width - width(text))) + text;
    }

    /** A command that can be pasted into this system's shell. */
    public static String command(List<String> words) {
        return (File.separatorChar == '/' ? Quoting.POSIX : Quoting.WINDOWS).command(words);
    }

    public static String resource(Class<?> owner, String name) {
        try (InputStream in = requireNonNull(owner.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
