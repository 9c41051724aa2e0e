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
    private static final String FIXED = " --cable 4.5m --clocks locked --waits nominal --start together";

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
        Path csv = folder.resolve("unsafe.csv");
        Cli analysis = Cli.run("analyze pair --cable 80m --json --vcd", vcd, "--html", html, "--out", csv);
        assertThat(analysis.exit()).isEqualTo(1);
        assertThat(analysis.json().get("safe").asBoolean(true)).isFalse();
        assertThat(analysis.json().at("/points/0/safe").asBoolean(true)).isFalse();
        assertThat(csv).content().hasLineCount(2).contains("0.5,,,,,,,,false,never-stuck elects-with-probability-1,");
        assertThat(html).content().contains("never-stuck");

        Path again = folder.resolve("again.vcd");
        Cli run = Cli.run(analysis.json().get("run").asText().replaceFirst("^treeid ", "") + " --vcd", again);
        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.out()).contains("Stuck handshake");
        assertThat(again).hasSameTextualContentAs(vcd);
    }

    @Test
    void regionHasARowForEachPointAndNamesTheFastestSafeOne() {
        Path svg = folder.resolve("region.svg");
        Cli analysis = Cli.run(
                "analyze pair --cable 4.5m --fast 142ns,183ns,224ns --slow 244ns,285ns,366ns --json --plot", svg);
        JsonNode json = analysis.json();

        assertThat(analysis.exit()).isEqualTo(1);
        assertThat(json.get("points"))
                .extracting(point -> point.get("safe").asBoolean())
                .containsExactly(false, false, false, true, true, true, false, true, true);
        assertThat(json.at("/points/6/fails").asText()).isEqualTo("elects-with-probability-1");
        assertThat(json.at("/fastest_safe/fast_ns").asDouble()).isCloseTo(183, within(1.0));
        assertThat(json.at("/fastest_safe/slow_ns").asDouble()).isCloseTo(366, within(1.0));
        assertThat(svg)
                .content()
                .contains("never-stuck fails", "elects-with-probability-1 fails", "fastest safe point");
    }

    /** With a short CONFIG_TIMEOUT the bus is as fast, but raises false alarms. */
    @Test
    void unsafePointWithFiguresIsNeverTheFastestSafeOne() {
        JsonNode json = Cli.run("analyze chain:3 --config-timeout 60ns,166.7us --json" + FIXED)
                .json();

        assertThat(json.at("/points/0/max_expected_election_ns").asDouble())
                .isLessThanOrEqualTo(
                        json.at("/points/1/max_expected_election_ns").asDouble());
        assertThat(json.at("/fastest_safe/config_timeout_ns").asDouble()).isGreaterThan(1000);
    }

    @Test
    void severalBusesAndDeadlinesGiveARowEachWithItsMethod() {
        Cli analysis = Cli.run("analyze pair chain:8 --deadline 5us,10us --json");
        JsonNode points = analysis.json().get("points");

        assertThat(analysis.exit()).isZero();
        assertThat(points)
                .extracting(point -> point.get("bus").asText() + " " + point.get("deadline_ns") + " "
                        + point.get("method").asText() + " "
                        + point.get("bounds").asText())
                .containsExactly(
                        "pair 5000 whole exact",
                        "pair 10000 whole exact",
                        "chain:8 5000 parts outer",
                        "chain:8 10000 parts outer");
        assertThat(points.at("/3/max_p_late").asDouble())
                .isLessThan(points.at("/2/max_p_late").asDouble());
    }

    @Test
    void verdictSaysWhatItCovered() {
        assertThat(Cli.run("analyze pair --cable 66m --fast 814ns --slow 1628ns")
                        .out())
                .contains("fast 813.8 ns")
                .doesNotContain("chips' waits", "spread");
        assertThat(Cli.run("analyze pair --cable 100m --start together --clocks locked --waits nominal")
                        .out())
                .contains("one timing of many");
        assertThat(Cli.run("analyze pair").out())
                .contains("Timing alone can make any node root.")
                .doesNotContain("0.0000", "may fail");
        assertThat(Cli.run("analyze", "a [initiator=true]; a--b").out()).contains("a reset from a", "other starts");
        assertThat(Cli.run("analyze --start any", "a [initiator=true]; a--b").out())
                .contains("who starts the reset")
                .doesNotContain("a reset from");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        pair --p-fast 1                                                           | 1
        --p-fast 0.5,1                                                            | 1
        --slow-window 860ns:900ns                                                 | 1
        --slow-window 860ns:900ns --model abstract                                | 4
        chain:4 --fast 260us --slow 520us --ideal --clocks locked                 | 4
        """)
    void whatMayNeverElectIsNotSafe(String words, int exit) {
        Cli analysis = Cli.run("analyze --json " + words);

        assertThat(analysis.exit()).isEqualTo(exit);
        assertThat(analysis.json().get("safe").asBoolean(false)).isFalse();
    }

    /** Two fast throws would get this bus stuck. */
    @Test
    void sideOfTheCoinThatNeverFallsBreaksNothing() {
        JsonNode points = Cli.run("analyze pair --cable 66m --set n0.p_fast=1 --p-fast 0,0.5 --json")
                .json()
                .get("points");

        assertThat(points).extracting(point -> point.get("safe").asBoolean()).containsExactly(true, false);
    }

    @Test
    void loopThatIsAlwaysFoundExitsZero() {
        Cli analysis = Cli.run("analyze ring:3 --json");
        assertThat(analysis.exit()).isZero();
        assertThat(analysis.json().get("properties").findValuesAsText("name"))
                .containsExactly("loop-found", "no-false-loop");
        assertThat(Cli.run("analyze ring:3").out()).contains("elects no root").doesNotContain("Safe");
        assertThat(Cli.run("analyze ring:3 pair").out()).contains("loop found", "Safe at 1 of 2");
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
            analyze pair --time-limit 168us           | --time-limit
            analyze pair --engine every-tick          | --engine
            analyze pair chain:3 --export-prism m.tra | one model
            analyze any-tree:4                        | random:6
            analyze ../examples/hot-plug.dot          | plug events cannot be analysed
            analyze ../examples/reset-loop.dot        | a bus manager and timed actions cannot be analysed
            """)
    void refusals(String words, String cause) {
        Cli.run(words).isRefused(cause);
    }
}
