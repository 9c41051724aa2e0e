package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AnalyzeBusTest {
    private static final String FIXED = " --clocks locked --waits nominal --start together";

    @TempDir
    Path folder;

    @Test
    void safeBusGivesItsFiguresInEveryForm() {
        Path csv = folder.resolve("bounds.csv");
        Path svg = folder.resolve("bounds.svg");
        Cli analysis = Cli.run(
                "analyze pair --p-fast 0.3,0.5 --deadline 10us --optimize --json" + FIXED + " --out",
                csv,
                "--plot",
                svg);
        JsonNode json = analysis.json();
        assertThat(analysis.exit()).isZero();
        assertThat(json.get("safe").asBoolean()).isTrue();
        assertThat(json.get("properties").findValuesAsText("name"))
                .containsExactly(
                        "one-root", "parents-agree", "never-stuck", "elects-with-probability-1", "no-false-loop");
        assertThat(json.get("counterexample").isNull()).isTrue();
        assertThat(json.at("/points/1/max_expected_election_ns").asDouble()).isCloseTo(3214.518, within(1e-3));
        assertThat(json.at("/points/1/roots/n1/min").asDouble()).isCloseTo(0.5, within(1e-9));
        assertThat(json.at("/optimum/max_p_late").asDouble())
                .isLessThan(json.at("/points/1/max_p_late").asDouble());
        assertThat(csv)
                .content()
                .startsWith("p_fast,min_expected_election_ns,max_expected_election_ns,max_p_late,min_root.n0,")
                .hasLineCount(3);
        assertThat(svg).content().contains("chance of missing 10us", "best p");
    }

    @Test
    void printedCommandReproducesTheCounterexample() {
        Path vcd = folder.resolve("failure.vcd");
        Path html = folder.resolve("failure.html");
        Path csv = folder.resolve("none.csv");
        Cli analysis = Cli.run("analyze pair --cable 80m --json --vcd", vcd, "--html", html, "--out", csv);
        assertThat(analysis.exit()).isEqualTo(1);
        assertThat(analysis.json().get("safe").asBoolean(true)).isFalse();
        assertThat(analysis.json().get("points")).isEmpty();
        assertThat(analysis.err()).contains("--out wrote nothing");
        assertThat(csv).doesNotExist();
        assertThat(html).content().contains("never-stuck");

        Path again = folder.resolve("again.vcd");
        Cli run = Cli.run(analysis.json().get("run").asText().replaceFirst("^treeid ", "") + " --vcd", again);
        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.out()).contains("Stuck handshake");
        assertThat(again).hasSameTextualContentAs(vcd);
    }

    @Test
    void loopThatIsAlwaysFoundExitsZero() {
        Cli analysis = Cli.run("analyze ring:3 --json");
        assertThat(analysis.exit()).isZero();
        assertThat(analysis.json().get("properties").findValuesAsText("name"))
                .containsExactly("loop-found", "no-false-loop");
        assertThat(Cli.run("analyze ring:3").out()).contains("elects no root").doesNotContain("Safe");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pair --max-states 50", "pair --sync-ticks 0 --cable 1m", "chain:300"})
    void limitIsUndecidedAndNeverSafe(String words) {
        Cli analysis = Cli.run("analyze --json " + words);
        assertThat(analysis.exit()).isEqualTo(4);
        assertThat(analysis.json().get("safe").isNull()).isTrue();
        assertThat(analysis.json().get("properties").findValues("holds"))
                .hasSize(5)
                .allMatch(JsonNode::isNull);
        assertThat(analysis.err()).contains("undecided: ");
        assertThat(Cli.run("analyze " + words).out()).contains("Undecided").doesNotContain("Safe", "holds");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            analyze pair --delay 30ns                 | leave it or the bus out
            analyze --clocks locked                   | needs a bus
            analyze pair --start any --initiator n0   | names who starts
            analyze any-tree:4                        | random:6
            analyze ../examples/hot-plug.dot          | plug events cannot be analysed
            analyze ../examples/reset-loop.dot        | a bus manager and timed actions cannot be analysed
            """)
    void refusals(String words, String cause) {
        Cli.run(words).isRefused(cause);
    }
}
