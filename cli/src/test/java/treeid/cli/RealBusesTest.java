package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a sweep says by default, and attempts to make it say more than is true. */
class RealBusesTest {
    @TempDir
    Path folder;

    private static JsonNode point(String words) {
        return Cli.run("sweep " + words + " --seed 1 --json")
                .json()
                .get("points")
                .get(0);
    }

    private String report(String words) throws IOException {
        Path page = folder.resolve("report.html");
        assertThat(Cli.run("sweep " + words + " --report", page).exit()).isZero();
        return Files.readString(page);
    }

    @ParameterizedTest
    @CsvSource({
        "pair, 0.5, 2782, 2",
        "pair, 0.99, 35600, 8",
        "chain:3, 0.5, 1295, 2",
        "chain:3, 0.99, 3450, 8",
        "tree:63, 0.5, 2288, 2"
    })
    @Tag("slow")
    void meansAreThoseOfBusesBuiltOneByOne(String bus, double p, double meanNs, double percent) {
        assertThat(point(bus + " --trials 4e4 --p-fast " + p)
                        .get("mean_election_ns")
                        .asDouble())
                .isCloseTo(meanNs, withinPercentage(percent));
    }

    @Test
    void longCableFailsOnceOneNodeStartsTheReset() {
        assertThat(point("pair --cable 72m --p-fast 0.5 --trials 2e4")
                                .get("failed")
                                .asDouble()
                        / 2e4)
                .isBetween(0.088, 0.102);
        assertThat(point("pair --cable 72m --p-fast 0.5 --trials 2e4 --ideal")
                        .get("failed")
                        .asInt())
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pair --p-fast 0.3,0.8",
                "random:7 --cable 1m..90m --fast 500ns..900ns",
                "any-tree:6 --start any,together",
                "chain:3 --ideal --waits spread",
                "chain:4 --config-timeout 100ns,1us --set n1.slow=1us..2us",
                "../examples/hot-plug.dot",
                "a--b;b--c[unplug_at=1ms];c--d--e",
                "pair --set n0.manager=linux --set n0.edition=1995",
                "any-tree:4 --set n0.manager=linux"
            })
    void everyTrialIsItsRun(String words) throws IOException {
        Cli sweep = Cli.run("sweep " + words + (words.contains("--p-fast") ? "" : " --p-fast 0.5")
                + " --trials 6 --seed 5 --trials-out -");
        List<Map<String, String>> rows =
                CSVFormat.DEFAULT.builder().setHeader().get().parse(new StringReader(sweep.out())).stream()
                        .map(CSVRecord::toMap)
                        .toList();
        assertThat(rows).hasSizeGreaterThanOrEqualTo(6);
        for (Map<String, String> row : rows) {
            JsonNode run = Cli.run(row.get("run").replace("treeid ", "").replace("'", "") + " --seed 5 --json --trial "
                            + row.get("trial"))
                    .json();
            for (String field : List.of(
                    "outcome", "root", "election_ns", "contention_rounds", "contention_ns", "resets", "settled")) {
                JsonNode value = run.get(field);
                if (value.isNumber())
                    assertThat(Double.parseDouble(row.get(field))).as(field).isEqualTo(value.asDouble());
                else assertThat(row.get(field)).as(field).isEqualTo(value.isNull() ? "" : value.asText());
            }
        }
    }

    @Test
    void busThatItsManagerResetsForEverHasNotElected() {
        String bus = "../examples/reset-loop.dot --set host.repair=short";
        assertThat(Cli.run("run " + bus + " --seed 1").out()).contains("never settles");
        assertThat(point(bus + " --p-fast 0.5 --trials 5").get("unsettled").asInt())
                .isEqualTo(5);
    }

    @Test
    void runSaysWhatItDrew() {
        JsonNode run = Cli.run("run a--b--c;c--d[length=3m] --seed 2 --json").json();
        assertThat(run.get("initiators")).hasSize(1);
        assertThat(run.get("cables").get(0).get("length_m").asDouble()).isStrictlyBetween(0.5, 4.5);
        assertThat(run.get("cables").get(2).toString()).isEqualTo("{\"from\":\"c\",\"to\":\"d\",\"length_m\":3}");
        assertThat(Cli.run("run a--b--c;c--d[length=3m] --seed 2").out())
                .contains(
                        "2 cables of 0.5 m to 4.5 m",
                        "Fixed: 1 cable of exactly 3 m.",
                        "The reset began in " + run.get("initiators").get(0).asText() + ".");
    }

    @Test
    void optionBesideIdealWinsAndIdealWarnsOfNothing() {
        JsonNode point = point("pair --cable 2m --ideal --p-fast 0.5 --trials 9");
        assertThat(Stream.of("start", "waits", "cable_min_m", "cable_m")
                        .map(name -> point.get(name).asText()))
                .containsExactly("together", "nominal", "2", "2");
        assertThat(Cli.run("run ../examples/studio.dot --ideal").err()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        --cable 4m..1m      | does not rise
        --cable 1m..        | lacks an end
        --cable 1..4m       | unit
        --fast 0ns..1us     | a timer cannot count
        --deadline 1us..2us | not a time
        """)
    void badRangeIsRefused(String option, String cause) {
        Cli.run("sweep pair " + option).isRefused(cause);
    }

    @Test
    void falseAlarmsAreCountedDrawnAndReplayed() throws IOException {
        String words = "chain:17 --config-timeout 21ns,166us --p-fast 0.5 --trials 50 --seed 1";
        assertThat(Cli.run("sweep " + words + " --json").json().get("points").findValuesAsText("false_alarms"))
                .containsExactly("50", "0");
        String text = Cli.run("sweep " + words).out();
        assertThat(Cli.run(text.substring(text.indexOf("treeid run") + 7).strip())
                        .err())
                .contains("false loop alarm");
        assertThat(report(words)).contains("Chance of a false loop alarm");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        --backoff 300ns@0.9/700ns@0.1        | 305.17578  | 691.731768 | 0.9
        --backoff 300ns/500ns/700ns          | null       | null       | null
        --p-fast 0.3                         | null       | null       | 0.3
        --p-fast 0.3 --ideal                 | 813.80208  | 1627.60416 | 0.3
        --p-fast 0.3 --ideal --set n0.fast=1us --set n0.p_fast=1 | 813.80208 | 1627.60416 | 0.3
        --p-fast 0.3 --ideal --set n0.edition=1995               | null      | null       | 0.3
        """)
    void columnsHoldTheValuesInForceOrNothing(String options, String fast, String slow, String pFast) {
        JsonNode point = point("pair --trials 9 " + options);
        assertThat(Stream.of("fast_ns", "slow_ns", "p_fast")
                        .map(name -> point.get(name).asText()))
                .containsExactly(fast, slow, pFast);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        a--b;a[fast=300ns..1500ns] --ideal                    | Drawn: the stated range of a.fast | ~
        node[edition=1995];a--b                               | nominal waits; edition 1995       | chips' waits
        node[ppm=0,phase=0ns];a--b                            | the stated clocks                 | the clocks
        pair --set n0.initiator=true,false                    | Drawn: cables                     | a reset from
        pair --set n0.initiator=false,true                    | Drawn: cables                     | who starts
        pair --set n0.manager=none,linux                      | last generation counts            | n0.manager none
        pair --edition 1394a,1995                             | the clocks.                       | waits
        a--b;a[manager=linux] --p-fast 0.1,0.5 --force-root a | in the last generation of these   | no difference
        pair --ideal --clocks locked --p-fast 0.5,0.9 --trials 2 --seed 30 | none is best         | interval -
        pair --p-fast 0.3,0.5 --deadline 1ns                  | each gave the same result         | gains
        pair --cable 69.5m --deadline 40us --trials 200 --seed 1 | the tail was only counted      | e-8
        """)
    void headingAndVerdictHoldForEveryRow(String words, String said, String notSaid) {
        assertThat(Cli.run("sweep " + words + (words.contains("--p-fast") ? "" : " --p-fast 0.5")
                                + (words.contains("--trials") ? "" : " --trials 40 --seed 1"))
                        .out())
                .contains(said)
                .doesNotContain(notSaid);
    }

    @Test
    void upperBoundNeverWins() throws IOException {
        assertThat(
                        report(
                                "pair --backoff standard,814ns/1221ns/1628ns --cable 60m --initiator n0 --deadline 60us --trials 1e4 --seed 1"))
                .contains("none is best", "only an upper bound")
                .doesNotContain("the best backoff");
    }

    @Test
    void noiseNamesNoWinner() throws IOException {
        assertThat(report("pair --p-fast 0.1:0.9:0.1 --trials 1000 --seed 4 --ideal"))
                .contains("These trials cannot tell")
                .doesNotContain("the best p_fast is");
    }

    @Test
    void searchComparesRules() {
        assertThat(Cli.run("sweep pair --backoff standard,200ns/500ns --optimize --trials 5000 --seed 1")
                        .out())
                .contains("the best is backoff 203ns/509ns", "Against the standard rule");
    }

    @Test
    void coinThatSlowsAPairSaysSo() {
        assertThat(Cli.run("sweep chain:3 --ideal --p-fast 0.5,0.99 --trials 5000 --seed 1")
                        .out())
                .containsPattern("best p_fast is 0.99.*would slow a plain pair by 1\\d00%");
        assertThat(Cli.run("sweep pair --p-fast 0.2,0.6 --trials 5000 --seed 1").out())
                .contains("best p_fast is 0.6")
                .doesNotContain("plain pair");
    }

    @Test
    void failuresHaveOneCountWhateverTheSearchAndTheDeadlines() throws IOException {
        String words = "pair --cable 5m:95m:30m --initiator n0 --p-fast 0.5 --trials 2000 --seed 1";
        long stuck = Cli.run("sweep " + words + " --json")
                .json()
                .get("points")
                .get(3)
                .get("stuck")
                .asLong();
        for (String more : List.of(" --optimize --measure best-p", " --deadline 5us,10us,20us"))
            assertThat(Pattern.compile("([\\d,]+) stuck")
                            .matcher(report(words + more))
                            .results()
                            .map(found -> found.group(1).replace(",", "")))
                    .containsOnly(String.valueOf(stuck));
    }

    @Test
    void plotSaysWhatIsFixedAndShowsAnOptimumOffItsAxes() throws IOException {
        Path plot = folder.resolve("plot.svg");
        Cli.run("sweep pair --p-fast 0.5 --optimize --cable 3m --initiator n0 --trials 2e4 --seed 1 --plot", plot);
        assertThat(Files.readString(plot).replaceAll("\\s*<[^>]*>\\s*", " ").replaceAll(" +", " "))
                .contains("a reset from n0", "cables of exactly 3 m", "best p_fast 0.");
    }

    @Test
    @Tag("slow")
    void smallShareHasDigitsThatTellItsEndsApart() {
        assertThat(Cli.run("sweep pair --time-limit 176.5us --p-fast 0.5 --trials 1e6 --seed 1")
                        .out())
                .containsPattern("or 0\\.\\d{3}% \\(95% interval 0\\.\\d{3}% to 0\\.\\d{3}%\\)");
    }

    @Test
    void proofCoversEveryLengthOfARange() {
        Cli proof = Cli.run("analyze pair --cable 60m..80m --json");
        assertThat(proof.exit()).isEqualTo(1);
        assertThat(Cli.run(proof.json().get("run").asText().replace("treeid ", ""))
                        .exit())
                .isEqualTo(1);
    }
}
