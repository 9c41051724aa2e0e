package treeid.phy.dot;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import treeid.phy.bus.Location;
import treeid.phy.bus.Topology;
import treeid.support.InputException;

/** The grammar of DOT, by recursive descent. Only subgraphs recurse, so a long chain needs no stack. */
final class Parser {
    private static final int MAX_DEPTH = 100;
    private static final int MAX_NAMED_SUBGRAPHS = Topology.MAX_NODES;

    /** Takes one more attribute into a list. */
    private interface Collector {
        AttributeList add(AttributeList list, Token name, Token value);
    }

    /** One side of a cable statement. */
    private record Side(Location at, Collection<Endpoint> ends) {}

    private final Lexer lexer;
    private final AttributeReader attributes;
    private GraphBuilder builder = new GraphBuilder(false, false);
    private Token token;

    /** The cable sign that this kind of graph does not take, if any. */
    private @Nullable String wrongSign;

    private int depth;
    private int namedSubgraphs;

    Parser(Lexer lexer, Consumer<String> warnings) {
        this.lexer = lexer;
        attributes = new AttributeReader(warnings);
        token = lexer.next();
    }

    /** A whole file. */
    Topology graph() {
        Location start = token.at();
        if (token.isEnd()) throw start.error("there is no graph here; write one such as graph { a -- b }");
        boolean strict = accept("strict");
        boolean directed = accept("digraph");
        if (!directed && !accept("graph"))
            throw expected("'graph' or 'digraph'", "a bus file reads like graph { a -- b }");
        builder = new GraphBuilder(strict, directed);
        wrongSign = directed ? "--" : "->";
        if (token.isId()) take();
        block(new Scope());
        accept(";");
        if (!token.isEnd()) {
            throw token.at()
                    .error(
                            token.quoted()
                                    + " follows the graph's closing brace; a file holds one graph, so move it inside or remove it");
        }
        return builder.finish(start);
    }

    /** Statements with no graph around them. */
    Topology statements() {
        Location start = token.at();
        Scope scope = new Scope();
        while (!token.isEnd()) statement(scope);
        return builder.finish(start);
    }

    private void block(Scope scope) {
        Location start = token.at();
        if (!accept("{")) throw expected("'{'", "a graph's name is one word, or stands in double quotes");
        while (!accept("}")) {
            if (token.isEnd()) throw start.error("this { is never closed; add a }");
            statement(scope);
        }
    }

    private void statement(Scope scope) {
        if (accept(";")) return;
        if (token.is("node") || token.is("edge") || token.is("graph")) {
            defaults(scope);
        } else if (atSubgraph()) {
            Location at = token.at();
            Scope inner = subgraph(scope);
            if (atCable()) cables(new Side(at, inner.members(builder)), scope);
            else lists(attributes::ignore);
        } else {
            Token first = name();
            if (accept("=")) {
                attributes.ignore(AttributeList.NONE, first, value(first));
                return;
            }
            Side nodes = nodes(first, scope);
            if (atCable()) {
                cables(nodes, scope);
            } else {
                AttributeList list = lists(attributes::ofNode);
                for (Endpoint end : nodes.ends()) builder.set(end.node(), list);
            }
        }
    }

    private void defaults(Scope scope) {
        Token keyword = take();
        if (!token.is("[")) throw keywordAsName(keyword);
        switch (keyword.text()) {
            case "node" -> scope.addNodeDefaults(lists(attributes::ofNode));
            case "edge" -> scope.addCableDefaults(lists(attributes::ofCable));
            default -> lists(attributes::ignore);
        }
    }

    private void cables(Side first, Scope scope) {
        List<Side> chain = new ArrayList<>(List.of(first));
        while (atCable()) {
            Token sign = take();
            if (sign.text().equals(wrongSign)) {
                throw sign.at()
                        .error(sign.quoted()
                                + " does not fit this kind of graph; write -- in a graph and -> in a digraph");
            }
            if (chain.size() > Topology.MAX_CABLES) throw GraphBuilder.tooMany(sign.at(), Topology.MAX_CABLES, "cable");
            Location at = token.at();
            chain.add(atSubgraph() ? new Side(at, subgraph(scope).members(builder)) : nodes(name(), scope));
        }
        AttributeList list = lists(attributes::ofCable);
        for (int i = 1; i < chain.size(); i++) {
            Side tails = chain.get(i - 1);
            builder.connect(tails.ends(), chain.get(i).ends(), tails.at(), scope, list);
        }
    }

    private Side nodes(Token first, Scope scope) {
        List<Endpoint> ends = new ArrayList<>(1);
        ends.add(endpoint(first, scope));
        while (accept(",")) {
            if (ends.size() == Topology.MAX_NODES) throw GraphBuilder.tooMany(token.at(), Topology.MAX_NODES, "node");
            ends.add(endpoint(name(), scope));
        }
        return new Side(first.at(), ends);
    }

    private Endpoint endpoint(Token name, Scope scope) {
        int node = builder.mention(name, scope);
        if (!accept(":")) return new Endpoint(node, OptionalInt.empty());
        OptionalInt port = attributes.port(id("a port", "write it as in a:0"));
        if (accept(":")) id("a compass point", "write it as in a:0:n");
        return new Endpoint(node, port);
    }

    private Scope subgraph(Scope outer) {
        Location at = token.at();
        if (++depth > MAX_DEPTH) {
            throw at.error(
                    "subgraphs nest more than " + MAX_DEPTH + " levels deep; that is the limit, so flatten them");
        }
        String name = accept("subgraph") && token.isId() ? take().text() : null;
        if (name != null && !outer.hasSubgraph(name) && ++namedSubgraphs > MAX_NAMED_SUBGRAPHS) {
            throw GraphBuilder.tooMany(at, MAX_NAMED_SUBGRAPHS, "named subgraph");
        }
        Scope inner = outer.open(name);
        int firstMention = builder.mentionCount();
        block(inner);
        inner.include(firstMention, builder.mentionCount());
        depth--;
        return inner;
    }

    private AttributeList lists(Collector collector) {
        AttributeList list = AttributeList.NONE;
        while (accept("[")) {
            while (!accept("]")) {
                Token name = id("an attribute or ']'", "a list reads like [length=\"2m\", color=red]");
                if (!accept("=")) throw withoutValue(name);
                list = collector.add(list, name, value(name));
                if (!accept(",")) accept(";");
            }
        }
        return list;
    }

    private static InputException withoutValue(Token name) {
        boolean digits = !name.text().isEmpty() && Character.isDigit(name.text().charAt(0));
        String wayOut = digits
                ? "write decimals with a point, and put a value that holds commas or spaces in double quotes"
                : "write name=value, as in force_root=true, and put a value that holds spaces in double quotes";
        return name.at().error("attribute " + name.quoted() + " has no value; " + wayOut);
    }

    private Token value(Token name) {
        if (token.kind() == Token.Kind.KEYWORD) throw keywordAsName(token);
        if (!token.isId()) throw expected("a value for " + name.quoted(), "write \"\" to leave it unset");
        return take();
    }

    private Token name() {
        if (token.kind() == Token.Kind.KEYWORD) throw keywordAsName(token);
        return id("a node's name", "a cable reads like a -- b, and ; parts one from the next");
    }

    private static InputException keywordAsName(Token keyword) {
        return keyword.at()
                .error(keyword.quoted() + " is a keyword of DOT; to use it as a name, put it in double quotes");
    }

    private Token id(String what, String wayOut) {
        if (!token.isId()) throw expected(what, wayOut);
        return take();
    }

    private InputException expected(String what, String wayOut) {
        return token.at().error("expected " + what + " but found " + token.quoted() + "; " + wayOut);
    }

    private boolean atSubgraph() {
        return token.is("{") || token.is("subgraph");
    }

    private boolean atCable() {
        return token.is("--") || token.is("->");
    }

    private boolean accept(String keywordOrSign) {
        if (!token.is(keywordOrSign)) return false;
        take();
        return true;
    }

    private Token take() {
        Token taken = token;
        token = lexer.next();
        return taken;
    }
}
