package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A user's own rule or algorithm cannot pass its fault off as the command's answer. */
class UsersCodeTest {
    private static final String RULE = """
        import treeid.phy.Coin;
        public class Mine implements treeid.tree.Backoff {
            public void powerUp(long seed) { random.setSeed(seed); }
            public Coin toss() { BODY; return random.nextBoolean() ? Coin.FAST : Coin.SLOW; }
            final java.util.Random random = new java.util.Random();
            static <T extends Throwable> void raise(Throwable fault) throws T { throw (T) fault; }
        }
        """;
    private static final String ALGORITHM = """
        import treeid.lab.protocol.*;
        public class Mine implements Protocol.Identified<Role, Integer> {
            public Role role(Role state) { return state; }
            public Role start(int id, Host<Integer> host) { BODY; return id == 1 ? Role.LEADER : Role.LOST; }
            public Role receive(Role state, int port, Integer message, Host<Integer> host) { return state; }
            static <T extends Throwable> void raise(Throwable fault) throws T { throw (T) fault; }
        }
        """;

    @TempDir
    Path folder;

    private Path write(String command, String body) throws IOException {
        return Files.writeString(
                folder.resolve("Mine.java"), (command.contains("--backoff") ? RULE : ALGORITHM).replace("BODY", body));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        run pair --backoff | new Error("mine")
        sweep pair --trials 9 --backoff | new Throwable("mine")
        verify | new Throwable("mine")
        elect --trials 9 | new InternalError("mine")
        """)
    void whateverItThrowsIsBlamedOnItsLine(String command, String fault) throws IOException {
        Cli.run(command, write(command, "raise(" + fault + ")")).isRefused("Mine.java:4: it threw", "mine");
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "run pair --dot old --backoff",
                "sweep pair --trials 9 --out old --backoff",
                "verify --save-trace old"
            })
    void exitIsBadInputAndLeavesTheFiles(String command) throws IOException {
        write(command, "System.exit(0)");
        Path old = Files.writeString(folder.resolve("old"), "precious");
        Shell.run(folder, "treeid " + command + " Mine.java").isRefused("Mine.java:4: it called System.exit");
        assertThat(old).hasContent("precious");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("Mine.java", "old");
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(strings = {"run pair --json --backoff", "elect --json"})
    void whatItPrintsGoesToStandardError(String command) throws IOException {
        write(command, "System.out.println(\"debugging\")");
        Cli run = Shell.run(folder, "treeid " + command + " Mine.java");
        assertThat(run.json().get("format").asInt()).isEqualTo(1);
        assertThat(run.err()).contains("debugging");
    }
}
