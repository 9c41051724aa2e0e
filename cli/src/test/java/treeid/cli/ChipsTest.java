package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nodes with their own editions, waits and back-off rules, through every command. */
class ChipsTest {
    static final String RULE = """
            import treeid.phy.Coin;
            public class Patient implements treeid.tree.Backoff {
                public void powerUp(long coinSeed) {}
                public Coin toss() { return Coin.SLOW; }
                public int waitTicks(Coin coin, int fastTicks, int slowTicks) { return 3 * slowTicks; }
            }
            """;

    @TempDir
    Path folder;

    private static JsonNode points(String options) {
        return Cli.run("sweep pair --ideal --seed 1 --json " + options).json().get("points");
    }

    @Test
    void newerChipWaitsLongerAndSoWins() {
        Cli run = Cli.run("run --ideal --seed 1 --json", "deck [edition=1995]; deck--mac");
        assertThat(run.json().get("root").asText()).isEqualTo("mac");
        assertThat(run.json().at("/rounds/0/throws").findValuesAsText("node")).containsExactly("deck", "mac");
        assertThat(run.json().at("/rounds/0/throws/0/wait_ns").asDouble()).isIn(244.140624, 590.006508);

        JsonNode point =
                points("--set n0.edition=1995 --p-fast 0.5 --trials 2e4").get(0);
        assertThat(point.get("mean_election_ns").asDouble()).isCloseTo(1487, withinPercentage(1.5));
        assertThat(point.at("/roots/n1").asInt()).isEqualTo(20_000);
    }

    @Test
    void threeWaitsBeatTwo() {
        JsonNode points = points("--backoff 814ns/1221ns/1628ns,standard --trials 5e4");
        assertThat(points.findValuesAsText("backoff")).containsExactly("814ns/1221ns/1628ns", "standard");
        assertThat(points.at("/0/mean_election_ns").asDouble()).isCloseTo(2394, withinPercentage(1.5));
        assertThat(points.at("/1/mean_election_ns").asDouble()).isCloseTo(3190, withinPercentage(1.5));
    }

    @Test
    void twoWeightedWaitsAreTheStandardCoin() {
        assertThat(points("--backoff 814ns@0.6/1628ns@0.4 --trials 500").at("/0/mean_election_ns"))
                .isEqualTo(points("--p-fast 0.6 --trials 500").at("/0/mean_election_ns"));
    }

    @Test
    void listInSetIsAnAxisAndItsFailureReplays() {
        Cli sweep = Cli.run("sweep pair --set n1.fast=814ns,41ns --initiator n1 --p-fast 0.5 --trials 50 --seed 1");
        assertThat(sweep.out()).contains("n1.fast (ns)");
        String replay = sweep.out()
                .substring(sweep.out().indexOf("treeid run") + "treeid ".length())
                .strip();
        assertThat(replay).contains("--set n1.fast=40.690104ns");
        assertThat(Cli.run(replay).exit()).isEqualTo(1);
    }

    @Test
    void ruleFromAFileIsObeyedAndNeverOverwritten() throws IOException {
        Path rule = Files.writeString(folder.resolve("Patient.java"), RULE);
        assertThat(Cli.run("run pair --seed 1 --set", "n0.backoff=" + rule).out())
                .contains("n0 is root", "n0 slow (4883 ns)");
        Cli.run("run pair --backoff", rule, "--dot", rule).isRefused("is also an input");
        Cli.run("sweep pair --spark local[1] --backoff", rule).isRefused("not code");
        Files.writeString(rule, RULE.replace("3 *", "three *"));
        Cli.run("sweep pair --backoff", rule).isRefused("Patient.java:5:", "three");
    }

    @Test
    void optionThatReachesNothingGetsAWarning() {
        assertThat(Cli.run("run ../examples/studio.dot --cable 90m").err()).contains("--cable changes nothing");
        assertThat(Cli.run("sweep pair --backoff 1us/2us --p-fast 0.2,0.3 --trials 1")
                        .err())
                .contains("--p-fast changes nothing");
        assertThat(Cli.run("sweep pair --backoff 1us/2us --p-fast 0.5,0.3 --trials 1")
                        .err())
                .contains("--p-fast changes nothing");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run pair --set n0.editon=1995                   | did you mean edition?
            run pair --set n7.edition=1995                  | no node 'n7'
            run pair --set edition=1995                     | NODE.ATTRIBUTE=VALUE
            run pair --set n0.ppm=1 --set n0.ppm=2          | is set twice
            sweep pair --set n0.phase=1us                   | within one tick
            sweep pair chain:3 --set n2.ppm=1               | no node 'n2'
            run pair --backoff 1us@2/2us                    | weighs only some
            """)
    void badSettingIsNamed(String command, String message) {
        Cli.run(command).isRefused(message);
    }
}
