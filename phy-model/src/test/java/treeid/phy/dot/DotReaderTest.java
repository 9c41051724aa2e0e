package treeid.phy.dot;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import treeid.phy.Time;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Node;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Topology;
import treeid.support.InputException;
import treeid.support.TextInput;

class DotReaderTest {
    private final List<String> warnings = new ArrayList<>();

    private Topology parse(String text) {
        return DotReader.parse(text, "bus.dot", warnings::add);
    }

    /** Cables as in {@code a:0-b@30ns}, with a port or delay only where one is stated. */
    private static String cables(Topology topology) {
        return topology.cables().stream()
                .map(cable -> end(topology, cable.from()) + "-" + end(topology, cable.to())
                        + cable.delay()
                                .map(delay -> "@" + delay.greatest().exact())
                                .orElse(""))
                .collect(joining(" "));
    }

    private static String end(Topology topology, Cable.End end) {
        return topology.nodes().get(end.node()).name() + (end.port() == Cable.End.ANY_PORT ? "" : ":" + end.port());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            graph { a -- b -- c }                                        | a-b b-c
            GRAPH "my bus" { a--b; ; NODE [shape=box] b--c };            | a-b b-c
            digraph { a -> b }                                           | a-b
            graph { a -- b; b -- a; a -- a }                             | a-b b-a a-a
            strict graph { a:1 -- b; b:2 -- a [delay=5ns] }              | a:1-b:2@5ns
            strict digraph { a -> b; a -> b; b -> a }                    | a-b b-a
            graph { a -- {b c b} }                                       | a-b a-c
            graph { a, b:3 -- c }                                        | a-c b:3-c
            graph { {a -- b} -- subgraph { {c} } }                       | a-b a-c b-c
            graph { subgraph s {a} subgraph s {b} c -- subgraph s {} }   | c-a c-b
            graph { a:0 -- b:1:n -- c:sw }                               | a:0-b:1 b:1-c
            graph { a -- b [tailport=2 headport="3:s"] }                 | a:2-b:3
            graph { edge [tailport=1] a:2 -- b; c -- d [tailport=""] }   | a:2-b c-d
            graph { a -- b [length=2m; color=red][len=3] }               | a-b@10.1ns
            graph { a -- b [delay=1.5e+1ns] }                            | a-b@15ns
            graph { edge [length=2m] a -- b [delay=7ns] b -- c }         | a-b@7ns b-c@10.1ns
            graph { edge [delay=7ns] a -- b [length=2m] }                | a-b@10.1ns
            graph { edge [length=2m] a -- b [length=""] }                | a-b
            graph { edge [length=2m] a -- b [delay=7ns, length=""] }     | a-b@7ns
            graph { { edge [delay=1ns] a -- b } b -- c }                 | a-b@1ns b-c
            graph { subgraph s { edge [delay=1ns] } subgraph s {a -- b} }| a-b@1ns
            graph { "a" + "b" -- "say \\"hi\\"" -- "node" }              | ab-say "hi" say "hi"-node
            graph { <<b>x</b>> -- カメラ -- 1394a -- -1.5 }              | <b>x</b>-カメラ カメラ-1394a 1394a--1.5
            graph { rankdir=LR; a /* -- x */ -- b [label=<a<br/>b>] } // c | a-b
            """)
    void readsWhatGraphvizUsersWrite(String text, String expected) {
        assertThat(cables(parse(text))).isEqualTo(expected);
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                       | 1:1  | no graph here
            graph {}                                 | 1:1  | the graph is empty
            a -- b                                   | 1:1  | expected 'graph' or 'digraph' but found 'a'
            graph { a -- b                           | 1:7  | never closed
            graph { a -- }                           | 1:14 | expected a node's name but found '}'
            graph { a } graph { b }                  | 1:13 | a file holds one graph
            graph { a -> b }                         | 1:11 | -> in a digraph
            digraph { a -- b }                       | 1:13 | -- in a graph
            graph { a - b }                          | 1:11 | two hyphens
            graph { a – b }                          | 1:11 | two hyphens
            graph { cam-1 }                          | 1:9  | 'cam-1' needs double quotes
            graph { 😀 -- a.b }                      | 1:14 | 'a.b' needs double quotes
            graph { a -- Node }                      | 1:14 | is a keyword
            graph { edge -- a }                      | 1:9  | is a keyword
            graph { “a” }                            | 1:9  | curly quote
            graph { 'a' }                            | 1:9  | no single quotes
            graph { "a }                             | 1:9  | string never ends
            graph { <a }                             | 1:9  | HTML string never ends
            graph { /* a }                           | 1:9  | comment never ends
            graph { "a" + b }                        | 1:15 | joins only quoted strings
            graph { a [color=#f00] }                 | 1:18 | in double quotes
            graph { a [force_root] }                 | 1:12 | has no value
            graph { a [force_root=maybe] }           | 1:23 | force_root: 'maybe' is not a truth value
            graph { a [p_fast=1.5] }                 | 1:19 | p_fast: '1.5' is not a probability
            graph { a [p_fast=NaN] }                 | 1:19 | is not a probability
            graph { a [p_fast=0,7] }                 | 1:21 | decimals with a point
            graph { a [force_root_timeout=1ns] }     | 1:31 | force_root_timeout: a timer cannot count
            graph { a -- b [length=4.5] }            | 1:24 | length: '4.5' has no unit
            graph { a -- b [delay=2s] }              | 1:23 | too long for a cable
            graph { a -- b [length=1m, delay=1ns] }  | 1:28 | both length and delay
            graph { a:-1 -- b }                      | 1:11 | does not exist
            graph { a:99999999999 -- b }             | 1:11 | does not exist
            """)
    void refusesBadInputWithItsPlace(String text, String place, String words) {
        assertThatThrownBy(() -> parse(text))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("bus.dot:" + place + ": ")
                .hasMessageContaining(words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a [forceroot=true]       | did you mean force_root?
            a -- b [lenght=2m]       | did you mean length?
            a -- b [Delay=2ns]       | did you mean delay?
            a [length=2m]            | it belongs to a cable
            a -- b [p_fast=0.1]      | it belongs to a node
            a; p_fast=0.1            | it belongs to a node
            {a} [force_root=true]    | it belongs to a node
            a:left -- b; a:left -- c | port 'left' is not a number
            """)
    void warnsOnceOfWhatHasNoEffect(String statements, String words) {
        parse("graph { " + statements + " }");
        assertThat(warnings).singleElement().asString().startsWith("bus.dot:1:").contains(words);
    }

    @Test
    void keepsQuietAboutGraphvizAttributes() {
        parse("graph { a [height=1 width=1 root=true layer=x] a -- b [len=2 minlen=1 weight=3 lhead=x decorate=1] }");
        assertThat(warnings).isEmpty();
    }

    @Test
    void capsWarnings() {
        parse(IntStream.range(0, 500).mapToObj(i -> "a:p" + i + " -- b").collect(joining(";", "graph {", "}")));
        assertThat(warnings).hasSize(21).last().asString().endsWith("further warnings are left out");
    }

    @Test
    void nodeDefaultsApplyAtFirstMentionAndWithinTheirSubgraph() {
        List<Node> nodes = parse(
                        "graph { a; { node [force_root=YES p_fast=.7] a b c [p_fast=\"\"] } d [force_root_timeout=1ms] }")
                .nodes();
        assertThat(nodes).extracting(node -> node.get(Setting.FORCE_ROOT)).containsExactly(false, true, true, false);
        assertThat(nodes)
                .extracting(node -> node.find(Setting.P_FAST).orElse(-1.0))
                .containsExactly(-1.0, 0.7, -1.0, -1.0);
        assertThat(nodes.get(3).find(Setting.FORCE_ROOT_TIMEOUT)).contains(Time.ofTicks(49_152));
    }

    @Test
    void readsGraphvizOutput() {
        Topology topology = parse("""
                graph studio {
                \tgraph [bb="0,0,63.6,108"];
                \tnode [force_root=true,
                \t\tlabel="\\N"
                \t];
                \tmac\t[force_root="",
                \t\tpos="31.8,90"];
                \tmac:0 -- hub:2\t[length="4.\\
                5m",
                \t\tpos="31.8,71.7 31.8,60.8"];
                }
                """);
        assertThat(cables(topology)).isEqualTo("mac:0-hub:2@22.725ns");
        assertThat(topology.nodes())
                .extracting(node -> node.get(Setting.FORCE_ROOT))
                .containsExactly(false, true);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void countsLinesWhateverEndsThem(String lineEnd) {
        Topology topology =
                parse(String.join(lineEnd, "\uFEFF# made by cpp", "graph { // a", "\u00A0a\u00A0--\u00A0b }"));
        assertThat(cables(topology)).isEqualTo("a-b");
        assertThat(topology.nodes().get(1).location()).hasToString("bus.dot:3:7");
    }

    @ParameterizedTest
    @CsvSource({"ISO-8859-1, bus.dot:1:9", "UTF-16LE, bus.dot:1:2"})
    void asksForUtf8(String charset, String place) throws IOException {
        InputStream in = new ByteArrayInputStream("graph { café -- b }".getBytes(charset));
        assertThatThrownBy(() -> DotReader.read(TextInput.of(in), "bus.dot", warnings::add))
                .hasMessageStartingWith(place)
                .hasMessageEndingWith("save the file as UTF-8");
    }

    @Test
    void otherEncodingsDoNoHarmInLabelsAndComments(@TempDir Path folder) throws IOException {
        Path file = Files.write(folder.resolve("a.dot"), "graph { a -- b [label=\"é\"] } // é".getBytes(ISO_8859_1));
        assertThat(cables(DotReader.read(file, warnings::add))).isEqualTo("a-b");
    }

    @Test
    void inlineNamesNeedNoQuotes() {
        assertThat(cables(DotReader.inline("mac--hub.1:2--cam-1; hub.1->disk[length=2m]", warnings::add)))
                .isEqualTo("mac-hub.1:2 hub.1:2-cam-1 hub.1-disk@10.1ns");
        assertThatThrownBy(() -> DotReader.inline("a--", warnings::add)).hasMessageStartingWith("inline:1:4: expected");
    }

    @Test
    void takesTheLongestChainAndNoMore() {
        String chain = "graph {" + names("n", Topology.MAX_NODES, "--");
        assertThat(parse(chain + "}").cables()).hasSize(Topology.MAX_NODES - 1);
        assertThatThrownBy(() -> parse(chain + "--x}")).hasMessageContaining("more than 100,000 nodes");
    }

    @Test
    void takesAHundredLevelsAndNoMore() {
        assertThat(parse("graph {" + "{".repeat(100) + "a" + "}".repeat(101)).nodes())
                .hasSize(1);
        assertThatThrownBy(() -> parse("graph {" + "{".repeat(101))).hasMessageContaining("more than 100 levels");
    }

    @Test
    void refusesTooManyCablesBeforeMakingThem() {
        String text = "graph { {" + names("a", 20_000, " ") + "} -- {" + names("b", 20_000, " ") + "} }";
        assertThatThrownBy(() -> parse(text)).hasMessageContaining("more than 1,000,000 cables");
    }

    @Test
    void stopsReadingAnEndlessStream() {
        InputStream endless = new InputStream() {
            @Override
            public int read() {
                return 0;
            }

            @Override
            public int read(byte[] buffer, int offset, int length) {
                return length;
            }
        };
        assertThatThrownBy(() -> DotReader.read(TextInput.of(endless), "-", warnings::add))
                .hasMessageContaining("larger than 64 MB");
    }

    @Property(seed = "1", tries = 2000)
    void anyRunOfTokensIsReadOrRefusedWithItsPlace(@ForAll("tokens") List<String> tokens) {
        try {
            assertThat(parse("graph {" + String.join(" ", tokens) + "}").nodes())
                    .isNotEmpty();
        } catch (InputException e) {
            assertThat(e).hasMessageMatching("(?s)bus\\.dot:\\d+:\\d+: .+");
        }
    }

    @Provide
    Arbitrary<List<String>> tokens() {
        return Arbitraries.of("a b 0 -- { } [ ] = : , ; + \" \\ < > subgraph node edge delay 1ns - .".split(" ", -1))
                .list()
                .ofMaxSize(8);
    }

    private static String names(String prefix, int count, String separator) {
        return IntStream.range(0, count).mapToObj(i -> prefix + i).collect(joining(separator));
    }
}
