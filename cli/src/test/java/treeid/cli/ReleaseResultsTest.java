package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A seed gives what it gave in the first release. Later versions may only add fields, and columns on the right. */
class ReleaseResultsTest {
    private static final Path FOLDER = Path.of("src/test/resources/release-1.0.0");

    static Stream<Object[]> commands() throws IOException {
        return Files.readAllLines(FOLDER.resolve("commands.txt")).stream()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split(" ", 3));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("commands")
    void commandGivesTheReleasesResult(String file, int exit, String command) throws IOException {
        Cli run = Cli.run(command);
        String released = Files.readString(FOLDER.resolve(file));

        assertThat(run.exit()).as(run.err()).isEqualTo(exit);
        // The verdict is a sentence for people, whose wording SweepVerdictTest holds.
        if (file.equals("sweep-optima.csv")) released = released.replaceAll("(?m),(verdict|\".*\")$", "");
        if (file.equals("verify.json")) released = withTheLabsMends(released);
        if (file.equals("elect.csv")) assertKeepsColumns(toFiveDecimals(run.out()), toFiveDecimals(released));
        else if (file.endsWith(".csv")) assertKeepsColumns(run.out(), released);
        else assertKeepsFields(run.json(), json(released), "");
    }

    /** The release named a level in an algorithm that has none, and took a deadlock for termination. */
    private static String withTheLabsMends(String released) {
        return released.replaceAll("level=\\d, ", "")
                .replaceAll("(\"terminates-with-probability-1\",\\s*\"holds\": )true", "$1false");
    }

    /** The release had Student's t to about seven digits. Only the two ci95 columns are rounded. */
    private static String toFiveDecimals(String csv) {
        List<String> header = List.of(csv.lines().findFirst().orElseThrow().split(",", -1));
        StringBuilder rounded = new StringBuilder(String.join(",", header));
        csv.lines().skip(1).map(row -> row.split(",", -1)).forEach(cells -> {
            for (String column : List.of("ci95_messages", "ci95_rounds"))
                cells[header.indexOf(column)] =
                        String.format(Locale.ROOT, "%.5f", Double.parseDouble(cells[header.indexOf(column)]));
            rounded.append('\n').append(String.join(",", cells));
        });
        return rounded.toString();
    }

    @Test
    void comparisonNoticesAnyLoss() throws IOException {
        JsonNode released = json("{\"a\": [1, null], \"b\": null}");
        for (String changed :
                List.of("{\"a\": [2, null], \"b\": null}", "{\"a\": [1, null]}", "{\"a\": [1], \"b\": null}")) {
            JsonNode now = json(changed);
            assertThatThrownBy(() -> assertKeepsFields(now, released, "")).isInstanceOf(AssertionError.class);
        }
        for (String changed : List.of("a,b\n1,23\n", "a,c,b\n1,0,2\n", "a,b\n"))
            assertThatThrownBy(() -> assertKeepsColumns(changed, "a,b\n1,2\n")).isInstanceOf(AssertionError.class);
    }

    private static JsonNode json(String text) throws IOException {
        return new ObjectMapper().readTree(text);
    }

    private static void assertKeepsColumns(String now, String released) {
        assertThat(now.lines().toList())
                .zipSatisfy(
                        released.lines().toList(),
                        (row, old) -> assertThat(row + ",").startsWith(old + ","));
    }

    private static void assertKeepsFields(JsonNode now, JsonNode released, String path) {
        assertThat(now.getNodeType()).as(path).isEqualTo(released.getNodeType());
        if (released.isObject()) {
            released.properties()
                    .forEach(field ->
                            assertKeepsFields(now.path(field.getKey()), field.getValue(), path + "/" + field.getKey()));
        } else if (released.isArray()) {
            assertThat(now.size()).as("the length of %s in %s", path, now).isEqualTo(released.size());
            for (int i = 0; i < released.size(); i++) assertKeepsFields(now.get(i), released.get(i), path + "/" + i);
        } else {
            assertThat(now.toString()).as(path).isEqualTo(released.toString());
        }
    }
}
