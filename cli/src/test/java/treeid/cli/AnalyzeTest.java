package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;
import treeid.cli.report.SvgFile;

class AnalyzeTest {
    @TempDir
    Path folder;

    @Test
    void aFairCoinIsNotBest() {
        JsonNode json = Cli.run("analyze --optimize --deadline 6us --json").json();
        assertThat(json.get("safe").asBoolean()).isTrue();
        assertThat(json.get("states").asInt()).isEqualTo(4093);
        assertThat(json.at("/points/0/max_expected_time_ns").asDouble()).isEqualTo(2990);
        assertThat(json.at("/points/0/min_prob_elected_by_deadline").asDouble()).isEqualTo(0.931640625);
        assertThat(json.get("best_p_fast").asDouble()).isBetween(0.51, 0.57);
        assertThat(Cli.run("analyze --optimize").out())
                .contains("The best p is 0.582", "2923.11 ns, against 2990.00 ns");
    }

    @Test
    void theChanceOfMissingKeepsItsDigits() {
        JsonNode near = Cli.run("analyze --deadline 6us --json").json().at("/points/0");
        assertThat(near.get("max_p_late").asDouble()).isEqualTo(1 - 0.931640625);
        for (String model : List.of("full", "abstract")) {
            JsonNode far = Cli.run("analyze --deadline 100us --json --model " + model)
                    .json()
                    .at("/points/0");
            assertThat(far.get("min_prob_elected_by_deadline").asDouble()).isEqualTo(1);
            // Fifty-nine long rounds outlast the deadline, and it takes at least so many ties to miss it.
            assertThat(far.get("max_p_late").asDouble()).isBetween(Math.pow(0.25, 59), Math.pow(0.5, 56));
        }
    }

    @Test
    void aSmallChanceIsToldAndDrawnAsItself() throws IOException {
        Path plot = folder.resolve("a.svg");
        assertThat(Cli.run("analyze --model abstract --p-fast 0.3:0.8:0.1 --deadline 50us --optimize --plot", plot)
                        .out())
                .containsPattern("worst chance of missing 50us is 1.509e-12")
                .doesNotContain("1.0000");
        assertThat(SvgFile.read(plot).texts()).contains("chance of missing 50us", "1e-11", "1e-9");
    }

    @Test
    void aChanceThatUnderflowsIsNeitherZeroNorOptimised() throws IOException {
        String tiny =
                "analyze --model abstract --fast-window 80ns:80ns --slow-window 200ns:200ns --delay 10ns --deadline 300us";
        Path plot = folder.resolve("a.svg");
        assertThat(Cli.run(tiny + " --plot", plot).out()).contains("below 1e-300");
        assertThat(SvgFile.read(plot).texts()).contains("known only to be below this");
        Cli best = Cli.run(tiny + " --optimize");
        assertThat(best.exit()).isEqualTo(4);
        assertThat(best.err()).contains("below 1e-300", "shorter --deadline");
    }

    @Test
    void theOptimumIsRingedOnACurve() throws IOException {
        Path plot = folder.resolve("a.svg");
        Cli.run("analyze --model abstract --optimize --plot", plot);
        SvgFile svg = SvgFile.read(plot);
        Element ring = svg.all("circle", "fill", "none").get(0);
        assertThat(svg.all("polyline", "stroke", "#0072b2")
                        .get(0)
                        .getAttribute("points")
                        .split(" "))
                .hasSizeGreaterThan(20)
                .contains(ring.getAttribute("cx") + "," + ring.getAttribute("cy"));
    }

    @Test
    void aCoinThatMayNeverElectIsNotDrawnAsFast() throws IOException {
        Path plot = folder.resolve("a.svg");
        Cli.run("analyze --model abstract --p-fast 0.4,0.5,1 --plot", plot);
        SvgFile svg = SvgFile.read(plot);
        assertThat(svg.prose()).contains("Nothing is drawn at p = 1, where");
        assertThat(svg.all("polyline", "stroke", "#d55e00")
                        .get(0)
                        .getAttribute("points")
                        .split(" "))
                .hasSize(2);
    }

    @Test
    void anInfiniteMeanIsWordsOrNull() {
        assertThat(Cli.run("analyze --p-fast 1").out()).contains("infinite", "for ever");
        JsonNode point = Cli.run("analyze --p-fast 1 --json").json().at("/points/0");
        assertThat(point.get("max_expected_time_ns").isNull()).isTrue();
        assertThat(point.get("min_expected_time_ns").asDouble()).isEqualTo(760);
    }

    @Test
    void saysWhatItRounds() {
        assertThat(Cli.run("analyze --model abstract --cable 4.5m --fast-window 765ns:841ns --deadline 1999ns")
                        .out())
                .contains(
                        "delay up to 90ns",
                        "765ns:841ns is rounded to 760ns:850ns",
                        "1999ns is rounded to 1990ns",
                        "sampling");
    }

    @Test
    void anUnsafeDelayGetsItsStory() {
        Cli run = Cli.run("analyze --edition 1995 --delay 120ns --max-delay --json");
        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.json().get("safe").toString()).isEqualTo("false");
        assertThat(run.json().get("max_safe_delay_ns").asInt()).isEqualTo(110);
        assertThat(run.json().get("counterexample").toString()).contains("throws fast", "becomes root", "stuck");
    }

    @Test
    void warnsWhereUnlikeCoinsCanFail() {
        assertThat(Cli.run("analyze --edition 1995 --slow-window 320ns:340ns").err())
                .contains("unlike coins");
        Cli blind = Cli.run("analyze --model abstract --delay 380ns --json");
        assertThat(blind.err()).contains("cannot be trusted");
        assertThat(blind.json().get("safe").isNull()).isTrue();
    }

    @Test
    void writesItsFiles() throws IOException {
        Cli run = Cli.run(
                "analyze --model abstract --out", folder.resolve("a.csv"), "--export-prism", folder.resolve("m.tra"));
        assertThat(run.exit()).isZero();
        assertThat(Files.readAllLines(folder.resolve("a.csv")))
                .containsExactly(
                        "p_fast,max_expected_time_ns,min_expected_time_ns,max_expected_rounds,min_prob_elected_by_deadline,max_p_late,safe,bounds,deadline_ns",
                        "0.5,2990,1352.5,2,,,true,exact,");
        List<String> lines = Files.readAllLines(folder.resolve("m.tra"));
        assertThat(lines.get(0)).startsWith("611 ").endsWith(" " + (lines.size() - 1));
        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder("a.csv", "m.tra", "m.lab", "m.trew", "m.rounds.trew");
    }

    @Test
    void givesUpAtItsLimits() {
        Cli run = Cli.run("analyze --max-states 1000");
        assertThat(run.exit()).isEqualTo(4);
        assertThat(run.err()).contains("undecided", "--max-states");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --delay 30 | ns
            --delay 1s | too long
            --delay 30ns --cable 1m | cannot be used with
            --deadline 1s | too long
            --fast-window 800ns | not a window
            --fast-window 850ns:760ns | before its start
            --fast-window 0ns:10ns | too early
            --fast-window 2us:3us | after the slow window
            --slow-window 2us:1000s | too long
            --p-fast 1e-9 | nine digits
            --p-fast 0:1:0.00001 | larger step
            --p-fast 0.3,0.5 --export-prism m.tra | one value
            """)
    void refusesBadInput(String words, String message) {
        Cli.run("analyze " + words).isRefused(message);
    }
}
