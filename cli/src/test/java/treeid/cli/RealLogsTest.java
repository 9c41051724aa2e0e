package treeid.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Logs of real hardware, with an index that gives the right reading of each. */
@Tag("interop")
@Tag("shared")
class RealLogsTest {
    private static Path folder(String name) {
        return Path.of(requireNonNull(System.getProperty("treeid.shared"), "set -Dtreeid.shared"), name);
    }

    private static Path folder() {
        return folder("buses");
    }

    static List<Map<String, String>> logs() throws IOException {
        return index(folder().resolve("index.tsv"));
    }

    static List<Map<String, String>> cases() throws IOException {
        return index(folder("cases").resolve("index.tsv"));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void caseGetsItsVerdict(Map<String, String> row) {
        JsonNode result = Cli.run("decode --json", folder("cases").resolve(row.get("file")))
                .json();
        assertThat(result.at("/verdict/kind").asText()).matches(row.get("verdict"));
        assertThat(row)
                .containsEntry("sets", String.valueOf(result.get("resets").size()));
        assertThat(result.get("unknown_lines")).isEmpty();
    }

    static List<Map<String, String>> reports() throws IOException {
        return index(folder("inputs").resolve("logs.tsv"));
    }

    @ParameterizedTest
    @MethodSource("reports")
    void reportGetsItsVerdictAndNextStep(Map<String, String> row) {
        Cli run = Cli.run("decode --json", folder("inputs").resolve(row.get("file")));
        boolean refused = run.exit() == 2;

        assertThat(refused ? "refused" : run.json().at("/verdict/kind").asText())
                .matches(row.get("verdict"));
        assertThat(refused ? run.err() : run.json().at("/verdict/next_step").asText())
                .containsPattern(row.get("next step names"))
                .doesNotContain("lspci");
    }

    static List<Map<String, String>> captures() throws IOException {
        return index(folder("inputs").resolve("captures.tsv"));
    }

    @ParameterizedTest
    @MethodSource("captures")
    void captureIsReadAsItsInstrumentSavedIt(Map<String, String> row) {
        Stream<Object> files = Arrays.stream(row.get("files").split(" ")).map(folder("inputs")::resolve);
        Stream<String> options = Pattern.compile("'([^']*)'|\\S+")
                .matcher(row.get("options"))
                .results()
                .map(word -> word.group(word.group(1) == null ? 0 : 1));
        Cli run = Cli.run("audit --json", Stream.concat(files, options).toArray());

        assertThat(row)
                .as(run.err())
                .containsEntry("exit", String.valueOf(run.exit()))
                .containsEntry("resets", String.valueOf(run.json().get("resets").size()))
                .containsEntry("rounds", run.json().at("/resets/0/rounds").asText());
    }

    @ParameterizedTest
    @MethodSource("logs")
    void loneHostOrBadSetIsNeverHealthy(Map<String, String> row) {
        String kind = Cli.run("decode --json", folder().resolve(row.get("file")))
                .json()
                .at("/verdict/kind")
                .asText();
        assertThat(kind.equals("host-alone")).isEqualTo("1".equals(row.get("nodes")));
        assertThat(kind.equals("broken-self-ids")).isEqualTo("broken".equals(row.get("status")));
        assertThat(kind.equals("gap-mismatch")).isEqualTo("gap-mismatch".equals(row.get("status")));
    }

    private static List<Map<String, String>> index(Path table) throws IOException {
        try (CSVParser rows = CSVFormat.TDF.builder().setHeader().get().parse(Files.newBufferedReader(table))) {
            return rows.stream().map(CSVRecord::toMap).toList();
        }
    }

    private static String words(JsonNode array) {
        List<String> words = new ArrayList<>();
        array.forEach(item -> words.add(item.asText()));
        return String.join(" ", words);
    }

    @ParameterizedTest
    @MethodSource("logs")
    void readsAsTheIndexSays(Map<String, String> row) {
        Cli run = Cli.run("decode --json", folder().resolve(row.get("file")));
        JsonNode resets = run.json().get("resets");
        boolean broken = "broken".equals(row.get("status"));
        assertThat(run.exit()).isEqualTo(run.json().at("/verdict/kind").asText().equals("healthy") ? 0 : 1);
        if (broken) assertThat(run.exit()).isEqualTo(1);
        assertThat(row).containsEntry("resets", String.valueOf(resets.size()));
        if (resets.isEmpty()) {
            assertThat(run.json().get("errors")).isNotEmpty();
            return;
        }
        JsonNode last = resets.get(resets.size() - 1);
        assertThat(row)
                .containsEntry("status", last.get("status").asText())
                .containsEntry("quadlets", words(last.get("self_ids")));
        if (broken) return;
        JsonNode nodes = last.get("nodes");
        List<String> gaps = nodes.findValuesAsText("gap_count");
        assertThat(row)
                .containsEntry("nodes", String.valueOf(nodes.size()))
                .containsEntry("root", last.get("root").asText())
                .containsEntry("max_hops", last.get("max_hops").asText())
                .containsEntry(
                        "parents",
                        String.join(",", nodes.findValuesAsText("parent")).replace("null", "-"))
                .containsEntry("gap_count", Set.copyOf(gaps).size() == 1 ? gaps.get(0) : String.join(",", gaps));
    }

    static Stream<Map<String, String>> usableLogs() throws IOException {
        return logs().stream().filter(row -> !"broken".equals(row.get("status")));
    }

    @ParameterizedTest
    @MethodSource("usableLogs")
    void replayPutsTheSameQuadletsOnTheBus(Map<String, String> row) {
        Cli run = Cli.run("run --json --seed 1 --force-root phy" + row.get("root"), folder().resolve(row.get("file")));
        List<Integer> logged = quadlets(row.get("quadlets"));
        int initiated = 2;
        int mask = logged.stream().anyMatch(quadlet -> (quadlet & initiated) != 0) ? -1 : ~initiated;
        assertThat(quadlets(words(run.json().get("self_ids"))).stream().map(quadlet -> quadlet & mask))
                .as(run.out())
                .containsExactlyElementsOf(logged);
    }

    private static List<Integer> quadlets(String words) {
        return Arrays.stream(words.split(" "))
                .map(hex -> Integer.parseUnsignedInt(hex, 16))
                .toList();
    }
}
