package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import org.junit.jupiter.api.Test;

/** Each example shows what its comment says. */
class ExamplesTest {
    private static JsonNode run(String example, String options) {
        return Cli.run("run ../examples/" + example + ".dot --json " + options).json();
    }

    private static JsonNode sweep(String example, String options) {
        return Cli.run("sweep ../examples/" + example + ".dot --json --seed 1 --p-fast 0.5 --trials 1000" + options)
                .json()
                .at("/points/0");
    }

    @Test
    void everyExampleHasATestHere() {
        assertThat(new File("../examples").list((folder, name) -> name.endsWith(".dot")))
                .hasSize(7);
    }

    @Test
    void resetLoop() {
        JsonNode mended = run("reset-loop", "--seed 1");
        assertThat(mended.get("settled").asBoolean()).isTrue();
        assertThat(mended.get("generations").findValuesAsText("reset")).containsExactly("long", "doubled", "long");
        assertThat(mended.at("/generations/1/doubled_after_ns").asDouble()).isBetween(2300.0, 3250.0);
        assertThat(mended.at("/generations/1/nodes").findValuesAsText("gap_count"))
                .containsExactly("8", "8", "63", "8");
        assertThat(mended.get("nodes").findValuesAsText("gap_count")).containsOnly("8");

        Cli looping = Cli.run("run ../examples/reset-loop.dot --set host.repair=short --seed 1 --json --trace");
        assertThat(looping.exit()).isEqualTo(1);
        assertThat(looping.json().get("settled").asBoolean(true)).isFalse();
        assertThat(looping.err())
                .contains(
                        "drives TX_REQUEST",
                        "senses RX_REQUEST",
                        "senses RX_GRANT",
                        "takes gap count 8",
                        "sets its root hold-off bit",
                        "sees a subaction gap");
    }

    @Test
    void studio() {
        assertThat(run("studio", "--seed 1").get("warnings")).isEmpty();
        assertThat(sweep("studio", " --ideal").get("roots").fieldNames())
                .toIterable()
                .containsExactly("mac", "hub", "raid");
    }

    @Test
    void loopWithTail() {
        assertThat(run("loop-with-tail", "--seed 1").get("cause").asText())
                .startsWith("loop: mac, hub and disk reached");
        assertThat(run("loop-with-tail", "--seed 1 --until 2ms").get("resets").asInt())
                .isGreaterThan(2);
    }

    @Test
    void longCable() {
        JsonNode point = sweep("long-cable", " --ideal");
        assertThat(run("long-cable", "--ideal --seed 1 --trial " + point.get("first_failed_trial"))
                        .get("cause")
                        .asText())
                .startsWith("two roots");
        assertThat(sweep("long-cable", " --fast 2.5us --slow 5us")
                        .get("elected")
                        .asInt())
                .isEqualTo(1000);
    }

    @Test
    void hotPlug() {
        JsonNode run = run("hot-plug", "--seed 1");
        assertThat(run.get("generations"))
                .extracting(generation -> generation.get("outcome").asText())
                .containsExactly("elected", "loop", "elected", "elected");
        assertThat(run.at("/generations/3/parts/1/root").asText()).isEqualTo("disk");
        assertThat(run.get("nodes")).hasSize(4);
        assertThat(run.get("warnings")).isEmpty();
        assertThat(Cli.run("sweep ../examples/hot-plug.dot --p-fast 0.5 --trials 20 --json")
                        .json()
                        .at("/points/0/elected")
                        .asInt())
                .isEqualTo(20);
    }

    @Test
    void forcedRoot() {
        JsonNode point = sweep("forced-root", "");
        assertThat(point.at("/roots/mac").asInt()).isEqualTo(1000);
        assertThat(point.get("contended").asInt()).isZero();
    }

    @Test
    void falseLoopAlarm() {
        JsonNode run = run("false-loop-alarm", "--seed 1 --ideal");
        assertThat(sweep("false-loop-alarm", "").get("false_alarms").asInt()).isBetween(680, 780);
        assertThat(run.get("outcome").asText()).isEqualTo("elected");
        assertThat(run.get("warnings").toString()).contains("false loop alarm", "disk");
    }
}
