package treeid.cli.viewer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Shapes;
import treeid.support.InputException;
import treeid.tree.BringUp;
import treeid.tree.BringUpResult;
import treeid.tree.ContentionRound;
import treeid.tree.diagnosis.Narrator;

class ViewerTest {
    private static final int SENTENCE = 6;

    private static Bus bus(String shape) {
        return Bus.of(Shapes.parse(shape, 1), BusSettings.ideal());
    }

    private static String page(String shape, String title, int maxChanges) throws IOException {
        Bus bus = bus(shape);
        Viewer viewer = new Viewer(bus, maxChanges);
        Time end = BringUp.of(bus).seed(1).listen(viewer).run().end();
        StringWriter out = new StringWriter();
        viewer.write(
                new RunSummary(
                        title,
                        List.of(title),
                        List.of(title),
                        List.of(new RunSummary.GenerationSummary(new Time(0), "", title, List.of(bus))),
                        false),
                end,
                out);
        return out.toString();
    }

    private static List<String> sentences(String page) throws IOException {
        JsonNode data = new ObjectMapper().readTree(page.substring(page.indexOf("{\"endNs\"")));
        List<String> sentences = new ArrayList<>();
        data.get("frames").forEach(frame -> sentences.add(frame.get(SENTENCE).asText()));
        return sentences;
    }

    @Test
    void tellsContentionAndSelfId() throws IOException {
        assertThat(String.join("\n", sentences(page("pair", "pair", 1000))))
                .containsSubsequence(
                        "starts a bus reset",
                        "is a leaf",
                        "n0 finds that n1 is asking too",
                        "again to be its parent",
                        "becomes the root",
                        "is accepted as a child",
                        "grants the turn",
                        "as phy ID 0",
                        "is identified",
                        "as phy ID 1",
                        "self-ID is complete");
    }

    /** The rounds are recorded apart from the narrator, so they can catch it out. */
    @Test
    void saysThatARivalMissedTheClashExactlyWhenItDid() {
        Set<Boolean> seen = new HashSet<>();
        for (String shape : List.of("pair", "chain:3", "chain:4", "star:4")) {
            for (long seed = 0; seed < 25; seed++) {
                Bus bus = bus(shape);
                Narrator narrator = new Narrator(bus);
                StringBuilder story = new StringBuilder();
                BringUp run = BringUp.of(bus).seed(seed);
                run.listen((before, after) -> story.append(narrator.tell(before, after)));
                BringUpResult result = run.run();
                List<ContentionRound> rounds = result.election().rounds();
                if (rounds.isEmpty()) continue;
                boolean alone = rounds.get(rounds.size() - 1).throwsMade().size() == 1;
                assertThat(story.toString().contains("has not seen the clash"))
                        .as("%s, seed %d", shape, seed)
                        .isEqualTo(alone);
                seen.add(alone);
            }
        }
        assertThat(seen).hasSize(2);
    }

    @Test
    void namesWhomALoopWaitsFor() throws IOException {
        assertThat(sentences(page("ring:3", "ring", 1000)))
                .contains("n0 has waited too long for n1 and n2, and reports a loop.");
    }

    @Test
    void titleAndSummaryStayTextAndNothingIsFetched() throws IOException {
        assertThat(page("pair", "<i>{{data}}", 1000))
                .contains("<h1>&lt;i&gt;{{data}}</h1>", "<p id=\"note\"></p>")
                .doesNotContain("<i>", "http:", "https:", "src=");
    }

    @Test
    void saysWhenTheRecordingIsCut() throws IOException {
        String page = page("pair", "pair", 5);
        assertThat(sentences(page)).hasSize(5);
        assertThat(page).contains("Only the first 5 changes are shown");
    }

    @Test
    void refusesABusTooLargeToDraw() {
        assertThatThrownBy(() -> new Viewer(bus("chain:129")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("up to 128 nodes");
    }
}
