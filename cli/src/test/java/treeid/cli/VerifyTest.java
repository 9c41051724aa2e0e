package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import treeid.cli.shell.Text;

class VerifyTest {
    private static final String STORED = Text.resource(VerifyTest.class, "/format1.trace");

    private static Cli replay(String trace, String options) {
        return Cli.on("", trace, "elect --replay -" + options);
    }

    @Test
    void givesAVerdictAndTheBounds() {
        Cli cli = Cli.run("verify chang-roberts --network ring:4 --ids rising --json");
        assertThat(cli.exit()).isZero();
        assertThat(cli.json().get("holds").asBoolean()).isTrue();
        assertThat(cli.json().get("max_expected_messages").asInt()).isEqualTo(10);
        assertThat(cli.json().get("counterexample").isNull()).isTrue();
    }

    @Test
    void aLimitIsNeverAProof() {
        Cli cli = Cli.run("verify franklin --max-states 5 --json");
        assertThat(cli.exit()).isEqualTo(4);
        assertThat(cli.json().findValues("holds")).hasSizeGreaterThan(1).allMatch(JsonNode::isNull);
        assertThat(Cli.run("verify franklin --max-states 5").out())
                .contains("Undecided")
                .doesNotContain("holds");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "itai-rodeh-a --channels unordered",
                "itai-rodeh-a --variant equal-draws",
                "firewire --network complete:4",
                "firewire --network a--b--c--a--d --p-fast 0.3",
                "token-merge --variant two-way --network ring:4"
            })
    void aCounterexampleReplays(String words, @TempDir Path folder) {
        Path file = folder.resolve("a.trace");
        Cli found = Cli.run("verify " + words + " --json --save-trace", file);
        Cli replayed = Cli.run("elect --json --replay", file);
        assertThat(found.exit()).isEqualTo(1);
        assertThat(replayed.exit()).isEqualTo(1);
        assertThat(replayed.json().get("steps"))
                .isNotEmpty()
                .isEqualTo(found.json().get("counterexample").get("steps"));
        assertThat(replayed.json().get("loops_from"))
                .isEqualTo(found.json().get("counterexample").get("loops_from"));
        assertThat(Cli.run("elect " + words + " --json --replay", file)).isEqualTo(replayed);
    }

    @Test
    void aLoopBeginsBetweenMeetingsNotWithinOne() {
        JsonNode run = Cli.run("verify token-merge --variant two-way --network ring:4 --json")
                .json()
                .get("counterexample");
        int first = run.get("loops_from").asInt();
        assertThat(run.get("steps").get(first - 1).get("text").asText()).contains("step 1");
        assertThat(run.get("steps").get(first).get("text").asText()).contains("step 2");
    }

    @Test
    void aStoredTraceReplaysHoweverItIsSaved() {
        Cli cli = replay(STORED, "");
        assertThat(cli.out()).contains("  13. node 0 gets", "there is no leader");
        assertThat(replay("\uFEFF" + STORED.replace("\n", " \r\n\r\n"), "")).isEqualTo(cli);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "franklin",
                "--network ring:4",
                "--channels fifo",
                "--id-range 2",
                "--ids rising",
                "--variant equal-draws",
                "--p-fast 0.1",
                "--trials 2"
            })
    void optionsMustAgreeWithTheTrace(String words) {
        replay(STORED, " " + words).isRefused("the trace");
    }

    @Test
    void aDamagedTraceIsRefused() {
        replay("", "").isRefused("not a trace");
        replay(STORED.replace("trace 1", "trace 2"), "").isRefused("reads format 1");
        replay(STORED.replace("end\n", ""), "").isRefused("cut short");
        replay(STORED.replace("move 1 0 1", "move 1 0"), "").isRefused(":18:", "a move needs");
        replay(STORED.replace("move 1 0 1", "move 7 0 1"), "").isRefused("step 10");
    }

    @Test
    void theWorstCaseComesWithARunThatReachesIt(@TempDir Path folder) {
        Path file = folder.resolve("worst.trace");
        JsonNode found = Cli.run("verify chang-roberts --network ring:5 --json --save-worst", file)
                .json();
        assertThat(found.get("worst_messages").asInt()).isEqualTo(15);
        String identities = found.get("worst_identities").toString().replaceAll("[\\[\\]]", "");
        assertThat(Cli.run("elect chang-roberts --json --ids", identities)
                        .json()
                        .get("messages")
                        .asInt())
                .isEqualTo(15);
        JsonNode replayed = Cli.run("elect --json --replay", file).json();
        assertThat(replayed.get("messages").asInt()).isEqualTo(15);
        assertThat(replayed.get("steps")).isEqualTo(found.get("worst_schedule"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"firewire --network pair", "franklin --max-states 5"})
    void thereIsNoWorstCaseWithoutABoundOrAWholeSearch(String words) {
        assertThat(Cli.run("verify " + words + " --json")
                        .json()
                        .get("worst_messages")
                        .isNull())
                .isTrue();
    }

    @Test
    void aDeadEndIsNoFinish() {
        assertThat(Cli.run("verify firewire --variant no-timeout --network pair")
                        .out())
                .containsPattern("can-always-finish +FAILS")
                .containsPattern("terminates-with-probability-1 +no")
                .containsPattern("always-terminates +no");
    }

    @Test
    void aCounterexamplesChartExplainsItself() {
        assertThat(Cli.run("verify itai-rodeh-a --network ring:2 --id-range 3 --channels unordered --chart -")
                        .out())
                .contains(
                        "This run breaks no-dead-end",
                        "now [role=ACTIVE, id=3]",
                        "Last state of node 1",
                        "Time runs down",
                        "Token[id=")
                .doesNotContain("level");
        assertThat(Cli.run("verify prob-franklin --variant no-round-bit --network ring:2 --id-range 3")
                        .out())
                .contains("to node 1 twice");
    }
}
