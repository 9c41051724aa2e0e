package treeid.phy.dot;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The graph or a subgraph: its defaults and its members. A named subgraph keeps both when it is opened again. */
final class Scope {
    private record Span(int from, int to) {}

    private final Map<String, Scope> named = new HashMap<>();
    private AttributeList ownNodeDefaults = AttributeList.NONE;
    private AttributeList ownCableDefaults = AttributeList.NONE;
    private AttributeList nodeDefaults = AttributeList.NONE;
    private AttributeList cableDefaults = AttributeList.NONE;

    // Members are spans of the builder's mentions until a cable asks for them, so that nesting does not multiply the
    // work.
    private final List<Span> unread = new ArrayList<>();
    private final Set<Endpoint> members = new LinkedHashSet<>();

    boolean hasSubgraph(String name) {
        return named.containsKey(name);
    }

    /** Enters a subgraph, which inherits the defaults that hold at this point. */
    Scope open(@Nullable String name) {
        Scope inner = name == null ? new Scope() : named.computeIfAbsent(name, unused -> new Scope());
        inner.nodeDefaults = nodeDefaults.with(inner.ownNodeDefaults);
        inner.cableDefaults = cableDefaults.with(inner.ownCableDefaults);
        return inner;
    }

    AttributeList nodeDefaults() {
        return nodeDefaults;
    }

    AttributeList cableDefaults() {
        return cableDefaults;
    }

    void addNodeDefaults(AttributeList list) {
        ownNodeDefaults = ownNodeDefaults.with(list);
        nodeDefaults = nodeDefaults.with(list);
    }

    void addCableDefaults(AttributeList list) {
        ownCableDefaults = ownCableDefaults.with(list);
        cableDefaults = cableDefaults.with(list);
    }

    void include(int fromMention, int toMention) {
        if (fromMention < toMention) unread.add(new Span(fromMention, toMention));
    }

    Collection<Endpoint> members(GraphBuilder builder) {
        for (Span span : unread) {
            builder.forEachMentioned(
                    span.from(), span.to(), node -> members.add(new Endpoint(node, OptionalInt.empty())));
        }
        unread.clear();
        return members;
    }
}
