package treeid.phy.bus;

import static treeid.support.InputException.quote;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import treeid.phy.Time;
import treeid.support.InputException;
import treeid.support.Lists;
import treeid.support.Quantities;
import treeid.support.Words;

/** Reads actions as users type them. */
public final class ActionText {
    private static final int MOST_ACTIONS = 1000;
    private static final String[] VERBS = {"long-reset", "short-reset", "config"};
    private static final String TIME = "([\\d.]\\S*(?:\\s+(?:[fpnuµμm]?s)(?=\\s))?)";
    private static final Pattern OF_NODE = Pattern.compile("(?s)" + TIME + "\\s+(\\S+)(.*)");

    /** A node's name may have blanks, so it ends where the verb begins. */
    private static final Pattern WITH_NODE =
            Pattern.compile("(?s)" + TIME + "\\s+(.+?)\\s+([\\w-]+(?:\\s+(?i:root|gap)\\s*=.*)?)");

    private static final Pattern FIELD_START = Pattern.compile("(?i)\\s+(?=(?:root|gap)\\s*=)");

    private ActionText() {}

    /** The attribute {@code at}: {@code TIME ACTION; ...}. */
    static List<Action> parseList(String text) {
        List<String> items = new ArrayList<>(Words.items(text, ";"));
        items.removeIf(String::isEmpty);
        if (items.size() > MOST_ACTIONS) throw new InputException("a node has at most " + MOST_ACTIONS + " actions");
        return items.stream().map(ActionText::parse).toList();
    }

    static String format(List<Action> actions) {
        return actions.stream().map(Action::toString).collect(Collectors.joining("; "));
    }

    /** Adds an action that is written {@code TIME NODE ACTION} to its node. */
    public static Topology addTo(Topology topology, String text) {
        Matcher parts = WITH_NODE.matcher(text.strip());
        if (!parts.matches())
            throw new InputException(quote(text)
                    + " is not TIME NODE ACTION, such as '1ms host short-reset' or '1ms host config root=deck gap=7'");
        Action action = parse(parts.group(1) + " " + parts.group(3));
        UnaryOperator<Node> add = node -> node.with(Setting.AT, Lists.concat(node.get(Setting.AT), List.of(action)));
        return topology.with(parts.group(2), add);
    }

    private static Action parse(String text) {
        Matcher parts = OF_NODE.matcher(text);
        if (!parts.matches()) throw new InputException(quote(text) + " is not TIME ACTION, such as 1ms short-reset");
        Time at = Time.parse(parts.group(1));
        String verb = Words.choice(parts.group(2), VERBS, word -> word);
        if (verb.equals("config")) return configure(at, parts.group(3));
        if (!parts.group(3).isBlank())
            throw new InputException(verb + " takes nothing after it, not "
                    + quote(parts.group(3).strip()));
        return verb.equals("long-reset") ? new Action.LongReset(at) : new Action.ShortReset(at);
    }

    private static Action configure(Time at, String text) {
        Map<String, String> fields = new HashMap<>();
        for (String field :
                FIELD_START.splitAsStream(text).filter(part -> !part.isBlank()).toList()) {
            String[] sides = field.split("=", 2);
            String name = sides[0].strip().toLowerCase(Locale.ROOT);
            if (sides.length < 2
                    || !List.of("root", "gap").contains(name)
                    || fields.put(name, sides[1].strip()) != null)
                throw new InputException("config takes root=NODE and gap=N, each once, not " + quote(field.strip()));
        }
        String gap = fields.get("gap");
        OptionalInt gapCount =
                gap == null ? OptionalInt.empty() : OptionalInt.of((int) Quantities.count(gap, 0, Chip.MAX_GAP_COUNT));
        return new Action.Configure(at, Optional.ofNullable(fields.get("root")), gapCount);
    }
}
