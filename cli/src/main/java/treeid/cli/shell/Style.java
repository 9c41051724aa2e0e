package treeid.cli.shell;

/** Emphasis on a terminal. */
public enum Style {
    PLAIN(""),
    STRONG("1"),
    GOOD("1;32"),
    BAD("1;31"),
    CAUTION("33");

    private final String code;

    Style(String code) {
        this.code = code;
    }

    String paint(String text) {
        return this == PLAIN ? text : "\u001b[" + code + "m" + text + "\u001b[0m";
    }
}
