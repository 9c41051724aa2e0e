package treeid.phy.trace;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Names that are safe in a value change dump. */
final class VcdNames {
    private static final int LONGEST = 100;

    /**
     * Printable ASCII from % on, which leaves out the # and $ that start times and keywords. What starts a value is left
     * out too, since sigrok skips a string's text and would then take its code for a change.
     */
    private static final String CODES =
            "%&'()*+,-./23456789:;<=>?@ACDEFGHIJKLMNOPQSTUVWY[\\]^_`acdefghijklmnopqtuvwy{|}~";

    private VcdNames() {}

    /** The short code of the variable with this number. */
    static String code(int number) {
        StringBuilder code = new StringBuilder();
        for (int rest = number; rest >= 0; rest = rest / CODES.length() - 1)
            code.append(CODES.charAt(rest % CODES.length()));
        return code.toString();
    }

    /** A distinct identifier for each of some distinct names. One that is an identifier already is kept. */
    static List<String> scopes(List<String> names) {
        Set<String> taken = new HashSet<>(names);
        Map<String, Integer> lastSuffix = new HashMap<>();
        List<String> scopes = new ArrayList<>();
        for (String name : names) {
            String plain = plain(name);
            String scope = plain;
            if (!plain.equals(name)) {
                while (!taken.add(scope)) scope = plain + "_" + (lastSuffix.merge(plain, 1, Integer::sum) + 1);
            }
            scopes.add(scope);
        }
        return scopes;
    }

    private static String plain(String name) {
        StringBuilder plain = new StringBuilder();
        name.codePoints().limit(LONGEST).forEach(c -> {
            if (c >= 128) plain.append('u').append(Integer.toHexString(c));
            else plain.append(Character.isLetterOrDigit(c) ? (char) c : '_');
        });
        if (plain.isEmpty() || Character.isDigit(plain.charAt(0))) plain.insert(0, '_');
        return plain.toString();
    }
}
