package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import treeid.phy.Coin;
import treeid.phy.Tx;

/**
 * Each file shows one rule, on both engines and with locked clocks. Its header has these lines, then {@code ---}:
 *
 * <pre>
 * bus: a -- x                  DOT statements; must come first
 * options: --initiator a
 * coins: a=fast,slow           one line for each node
 * peer: x 8200=PARENT_NOTIFY   a scripted node, and what it drives from which tick
 * through: self-ID
 * ticks: 8197..9000            without an end, until the run ends
 * </pre>
 *
 * {@code -Dtreeid.rewrite=true} rewrites what follows the header.
 */
class TranscriptTest {
    private static final Path FOLDER = Path.of("src/test/resources/transcripts");
    private static final String END_OF_HEADER = "\n---\n";

    static List<String> files() throws IOException {
        try (Stream<Path> files = Files.list(FOLDER)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    @Test
    void everyFileIsFound() throws IOException {
        assertThat(files()).hasSize(38);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("files")
    void bothEnginesTellTheStory(String name) throws IOException {
        Path file = FOLDER.resolve(name);
        String text = read(file);
        assertThat(text).as(name).contains(END_OF_HEADER);
        String header = text.substring(0, text.indexOf(END_OF_HEADER));
        String story = tell(header);
        assertThat(story).as(name).isNotEmpty();
        if (Boolean.getBoolean("treeid.rewrite")) Files.writeString(file, header + END_OF_HEADER + story);
        assertThat(header + END_OF_HEADER + story).as(name).isEqualTo(read(file));
    }

    private static String read(Path file) throws IOException {
        return Files.readString(file).replace("\r\n", "\n");
    }

    private static String tell(String header) {
        List<String[]> fields = header.lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split(": ", 2))
                .toList();
        assertThat(fields.get(0)[0]).isEqualTo("bus");
        TestBus bus = TestBus.inline(fields.get(0)[1]);
        String[] ticks = {"0", ""};
        for (String[] field : fields.subList(1, fields.size())) {
            switch (field[0]) {
                case "options" -> bus.options(field[1]);
                case "coins" -> stage(bus, CoinScript.parse(field[1]));
                case "peer" -> script(bus, field[1].split("[ =]", -1));
                case "through" -> bus.throughSelfId();
                case "ticks" -> ticks = field[1].split("\\.\\.", 2);
                default -> throw new AssertionError("no header has a line " + field[0]);
            }
        }
        long first = Long.parseLong(ticks[0]);
        return ticks[1].isEmpty() ? bus.storyFrom(first) : bus.story(first, Long.parseLong(ticks[1]));
    }

    private static void stage(TestBus bus, CoinScript script) {
        bus.coins(script.node(), script.coins().toArray(Coin[]::new));
    }

    private static void script(TestBus bus, String[] words) {
        Map<Integer, Tx> drives = new HashMap<>();
        for (int at = 1; at < words.length; at += 2) drives.put(Integer.valueOf(words[at]), Tx.valueOf(words[at + 1]));
        bus.scripted(words[0], drives);
    }
}
