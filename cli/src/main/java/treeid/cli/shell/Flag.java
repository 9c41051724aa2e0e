package treeid.cli.shell;

/** An option. {@code value} names its argument in the help, and is empty for a switch. */
public record Flag(String name, String value, String help, boolean repeatable) {
    public static final Flag JSON = toggle("json", "print one JSON object and nothing else");
    public static final Flag SEED = of("seed", "N", "fixes every random draw (default: chosen and printed)");

    public static Flag of(String name, String value, String help) {
        return new Flag(name, value, help, false);
    }

    public static Flag repeatable(String name, String value, String help) {
        return new Flag(name, value, help + " (repeatable)", true);
    }

    public static Flag toggle(String name, String help) {
        return of(name, "", help);
    }

    @Override
    public String toString() {
        return "--" + name;
    }
}
