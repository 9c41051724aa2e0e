package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;
import treeid.lab.algorithms.Catalogue;

class ElectTest {
    @Test
    void listsTheCatalogue() {
        assertThat(Cli.run("elect").out()).contains("chang-roberts", "assumes:", "--variant mod-2, broken on purpose");
        assertThat(Cli.run("elect --json").json().get("algorithms"))
                .hasSize(Catalogue.all().size());
    }

    @Test
    void tellsOneRunWithoutChangingIt() {
        String command = "elect chang-roberts --ids 3,1,2 --seed 1";
        JsonNode run = Cli.run(command + " --json").json();
        assertThat(List.of("leader", "messages", "rounds", "edges", "diameter"))
                .map(name -> run.get(name).asInt())
                .containsExactly(1, 6, 3, 3, 1);
        assertThat(Cli.run(command + " --trace").out())
                .contains("node 1 gets 1 from node 0 and is the leader", "6 messages in 3 rounds");
        assertThat(Cli.run(command + " --trace --json").json().get("steps")).hasSize(3 + 6);
    }

    @Test
    void manyTrialsRepeatAndMeetTheTheory(@TempDir Path folder) throws IOException {
        String command = "elect chang-roberts peterson --network ring:4,8 --trials 500 --seed 3 --json --out";
        Cli cli = Cli.run(command, folder.resolve("a.csv"));
        assertThat(Cli.run(command, folder.resolve("b.csv"))).isEqualTo(cli);
        JsonNode point = cli.json().get("points").get(0);
        assertThat(point.get("ci95_messages").asDouble()).isBetween(0.05, 0.15);
        assertThat(point.get("mean_messages").asDouble()).isCloseTo(25.0 / 3, within(0.2));
        assertThat(Files.readAllLines(folder.resolve("a.csv")))
                .hasSize(5)
                .last()
                .asString()
                .startsWith("dolev-klawe-rodeh,,ring:8,");
    }

    @Test
    void aWrongAnswerIsSaidAndCounted() {
        String command = "elect ring-size --network ring:4 --id-range 2 --seed 1";
        Cli wrong = Cli.run(command + " --draws " + "1,".repeat(99) + "1");
        assertThat(wrong.out()).contains("The answer is wrong");
        assertThat(wrong.exit()).isZero();
        JsonNode many = Cli.run(command + " --trials 400 --json").json();
        assertThat(many.get("p_wrong").asDouble())
                .isEqualTo(many.get("wrong").asInt() / 400.0)
                .isStrictlyBetween(
                        many.get("p_wrong_low").asDouble(),
                        many.get("p_wrong_high").asDouble());
    }

    @ParameterizedTest
    @CsvSource({
        "firewire --network ring:3, 1",
        "firewire --network ring:3 --trials 3, 1",
        "franklin --max-steps 2, 4",
        "franklin --max-steps 2 --trials 3, 4"
    })
    void theStatusFollowsTheEnding(String words, int exit) {
        assertThat(Cli.run("elect " + words).exit()).isEqualTo(exit);
    }

    @ParameterizedTest
    @CsvSource({
        "ring:2, 2, 1",
        "complete:5, 10, 1",
        "grid:3x4, 17, 5",
        "connected:3, 3, 1",
        "star:40, 39, 2",
        "a--b--c, 2, 2"
    })
    void buildsNetworks(String network, int edges, int diameter) {
        JsonNode run = Cli.run("elect peleg --json --network", network).json();
        assertThat(run.get("edges").asInt()).isEqualTo(edges);
        assertThat(run.get("diameter").asInt()).isEqualTo(diameter);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "elect franklin --network star:4 | needs a ring",
                "elect franklin --ids 1,2,2 | repeated",
                "elect franklyn | franklin",
                "elect franklin --variant x | no variant",
                "elect franklin --network ring:1e9 | --network",
                "elect peleg --network grid:4 | grid:4x4",
                "elect franklin --trials 2 --trace | one run",
                "elect --trials 2 | needs an algorithm",
                "elect franklin --measure rounds | add --plot",
                "elect franklin --measure p-wrong --plot x.svg | Monte Carlo",
                "elect Absent.java | cannot read",
                "elect absent.jar | cannot read",
                "elect franklin --network ring:99 --chart - | at most 32 nodes",
                "verify franklin --network ring:3,4 | one size"
            })
    void refuses(String words, String reason) {
        Cli.run(words).isRefused(reason);
    }

    @Test
    void aChartIsSvgWithNamesAsTextAndSaysIfItIsCut(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("run.svg");
        Cli.run("elect chang-roberts --ids 3,1,2 --chart", file, "--network", "\"<b>&\"--x--y--\"<b>&\"");
        Document chart =
                DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(file.toFile());
        assertThat(chart.getDocumentElement().getTextContent()).contains("0 <b>&", "Node 1 is the leader.");
        // Three nodes and six messages, and the key's two arrows.
        assertThat(chart.getElementsByTagName("polyline").getLength()).isEqualTo(3 + 6 + 2);
        assertThat(chart.getElementsByTagName("polygon").getLength()).isEqualTo(6 + 2);
        assertThat(Cli.run("elect chang-roberts --network ring:32 --ids rising --chart", file)
                        .err())
                .contains("first 500 of 560 steps");
        assertThat(Files.readString(file)).contains("first 500 of 560 steps");
    }

    @Test
    void givesTheExtremesAndNoMeanInTheoryForFixedIdentities() {
        JsonNode any = Cli.run("elect chang-roberts --network ring:4 --trials 200 --seed 1 --json")
                .json();
        assertThat(List.of(
                        any.get("min_messages").asInt(), any.get("max_messages").asInt()))
                .containsExactly(7, 10);
        assertThat(Cli.run("elect chang-roberts --network ring:8,16 --ids rising")
                        .out())
                .contains("136")
                .doesNotContainIgnoringCase("theory");
    }

    @Test
    void intervalIsStudents() {
        JsonNode two = Cli.run("elect chang-roberts --network ring:30 --trials 2 --seed 1 --json")
                .json();
        double halfRange =
                (two.get("max_messages").asDouble() - two.get("min_messages").asDouble()) / 2;
        // With one degree of freedom, t is Cauchy's distribution.
        assertThat(two.get("ci95_messages").asDouble() / halfRange).isCloseTo(Math.tan(0.475 * Math.PI), within(1e-8));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "peleg --network chain:3,6 --measure rounds --bounds | Mean rounds | lower bound: the diameter",
                "ring-size --network ring:3 --id-range 2,4 --measure p-wrong | Chance of a wrong answer | Identities to draw from",
                "itai-rodeh-a --channels unordered --network ring:3,6 --id-range 3 | Mean messages | failed"
            })
    void aPlotShowsItsMeasure(String words, String axis, String more, @TempDir Path folder) throws IOException {
        Path file = folder.resolve("plot.svg");
        Cli.run("elect " + words + " --trials 300 --seed 1 --plot", file);
        assertThat(Files.readString(file)).contains(axis, more);
    }
}
