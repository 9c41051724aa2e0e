package treeid.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A seed keeps giving the same result. Each file is a command and what it prints; {@code -Dtreeid.rewrite=true} renews the latter. */
class SeededResultsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"run", "run-random", "run-drawn", "sweep", "sweep-drawn", "sweep-any-tree", "analyze", "elect"})
    void commandPrintsItsTranscript(String name) throws IOException {
        Path file = Path.of("src/test/resources/seeded", name + ".txt");
        String command = Files.readAllLines(file).get(0);
        String transcript = command + "\n" + Cli.run(command).out();
        if (Boolean.getBoolean("treeid.rewrite")) Files.writeString(file, transcript);
        assertThat(file).content(UTF_8).isEqualToNormalizingNewlines(transcript);
    }
}
