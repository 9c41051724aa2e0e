package treeid.cli.report;

import java.util.ArrayList;
import java.util.List;
import treeid.support.Words;

/** A size and weight of text. Widths are estimates that suit the widest usual sans-serif, so layout needs no fonts. */
public record TextStyle(int size, boolean bold) {
    public static final TextStyle PLAIN = new TextStyle(12, false);
    public static final TextStyle TITLE = new TextStyle(14, true);
    public static final TextStyle HEADING = new TextStyle(16, true);

    double lineHeight() {
        return size + 4;
    }

    public double width(String text) {
        return text.codePoints().mapToDouble(this::width).sum();
    }

    double widest(List<String> texts) {
        return texts.stream().mapToDouble(this::width).max().orElse(0);
    }

    private double width(int letter) {
        return ems(letter) * size * (bold ? 1.15 : 1);
    }

    private static double ems(int letter) {
        if (" ijlIJ.,:;'|/\\".indexOf(letter) >= 0) return 0.33;
        if ("frt()[]-!".indexOf(letter) >= 0) return 0.41;
        if ("mMW%@".indexOf(letter) >= 0) return 1;
        if ("w<>=+^~#&".indexOf(letter) >= 0) return 0.84;
        if (letter >= 'A' && letter <= 'Z') return 0.77;
        if (letter >= 'a' && letter <= 'z') return 0.62;
        if (letter < 0x80) return 0.64;
        return letter < 0x2000 ? 0.85 : letter < 0x10000 ? 1.05 : 1.3;
    }

    /** Breaks at a space, or failing that after punctuation, or failing that anywhere. No letter is lost. */
    List<String> wrap(String text, double room) {
        List<String> lines = new ArrayList<>();
        String rest = Words.printable(text).strip();
        while (!rest.isEmpty()) {
            int end = lineEnd(rest, room);
            lines.add(rest.substring(0, end).strip());
            rest = rest.substring(end).strip();
        }
        return lines;
    }

    private int lineEnd(String text, double room) {
        int space = 0;
        int punctuation = 0;
        double used = 0;
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            int letter = text.codePointAt(i);
            if (letter == ' ') space = i;
            used += width(letter);
            if (used > room && i > 0) return space > 0 ? space : punctuation > 0 ? punctuation : i;
            if ("/\\_,;".indexOf(letter) >= 0) punctuation = i + 1;
        }
        return text.length();
    }
}
