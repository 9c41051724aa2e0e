package treeid.support;

import java.util.function.UnaryOperator;

/**
 * How a message names a setting that its reader should change. A library says {@code 'time_limit'}. A program that has
 * names of its own for settings, such as options, says so once as it starts, as it would set a locale.
 */
public final class SettingNames {
    private static volatile UnaryOperator<String> spelling = InputException::quote;

    private SettingNames() {}

    public static void spellWith(UnaryOperator<String> programsSpelling) {
        spelling = programsSpelling;
    }

    public static String shown(String name) {
        return spelling.apply(name);
    }
}
