package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A student's class, given as a source file or a jar. */
class OwnAlgorithmTest {
    private static final Path EXAMPLE = Path.of("../examples/LeLann.java");

    @TempDir
    Path folder;

    private Path edited(String from, String to) throws IOException {
        String source = Files.readString(EXAMPLE);
        assertThat(source).contains(from);
        return Files.writeString(folder.resolve("Mine.java"), source.replace(from, to));
    }

    @Test
    void isComparedLikeABuiltInOne() {
        JsonNode points = Cli.run("elect chang-roberts --network ring:6 --trials 5 --json", EXAMPLE)
                .json()
                .get("points");
        assertThat(points.get(1).get("algorithm").asText()).endsWith("LeLann.java");
        assertThat(points.get(1).get("max_messages").asInt()).isEqualTo(36);
    }

    @Test
    void itsTraceRunsOnlyIfTheUserNamesTheFile() {
        Path trace = folder.resolve("a.trace");
        assertThat(Cli.run("verify --channels unordered --save-trace", trace, EXAMPLE)
                        .exit())
                .isEqualTo(1);
        Cli.run("elect --replay", trace).isRefused("a trace runs no code by itself");
        Cli.run("elect franklin --replay", trace).isRefused("a trace runs no code by itself");
        Cli replayed = Cli.run("elect --replay", trace, EXAMPLE.toAbsolutePath());
        assertThat(replayed.out()).contains("are each the leader");
        assertThat(replayed.exit()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "return state.role(); | return state.rol(); | Mine.java:24: cannot find symbol",
                "NEXT, heard) | NEXT, heard / 0) | Mine.java:19: it threw",
                "Network.NEXT, heard | 2, heard | Mine.java:19: a node with 2 ports sent on port 2",
                "record State | int seen; record State | the field seen is not final"
            })
    void aMistakeIsNamed(String from, String to, String words) throws IOException {
        Cli cli = Cli.run("verify", edited(from, to));
        assertThat(cli.err()).contains(words);
        assertThat(cli.exit()).isEqualTo(2);
    }

    @Test
    @Tag("slow")
    void mayDeclareAProfileAndTakeTheSetup() throws IOException {
        Path file = edited("record State", """
                static final treeid.lab.Profile PROFILE =
                        treeid.lab.Profile.of("mine", treeid.lab.Profile.Needs.RING).inTheory("N^2", s -> s.size() * s.size());
                LeLann(treeid.lab.Setup setup) {}
                record State""");
        assertThat(Cli.run("elect --json", file).json().get("theory_messages").asInt())
                .isEqualTo(64);
    }

    @Test
    @Tag("slow")
    void isNeverWrittenOver() throws IOException {
        Path file = Files.copy(EXAMPLE, folder.resolve("Mine.java"));
        assertThat(Cli.run("elect", file, "--out", file).exit()).isEqualTo(2);
        assertThat(file).hasSameTextualContentAs(EXAMPLE);
    }

    @Test
    @Tag("slow")
    void mayComeInAJar() throws IOException {
        String classes = folder.resolve("classes").toString();
        Path jar = folder.resolve("mine.jar");
        tool("javac", "-proc:none", "-cp", System.getProperty("java.class.path"), "-d", classes, EXAMPLE.toString());
        tool("jar", "cf", jar.toString(), "-C", classes, ".");
        assertThat(Cli.run("verify --network ring:3 --json", jar)
                        .json()
                        .get("worst_messages")
                        .asInt())
                .isEqualTo(9);
        Cli.run("verify", Files.copy(EXAMPLE, folder.resolve("text.jar"))).isRefused("is not a jar");
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    @ParameterizedTest
    @CsvSource({"verify, final", "elect, final", "verify, static final"})
    void memoryThatNodesShareThroughAFinalFieldIsRefused(String command, String modifiers, @TempDir Path own)
            throws IOException {
        Path file = Files.writeString(
                own.resolve("Shared.java"),
                Files.readString(Path.of("../examples/LeLann.java"))
                        .replace(
                                "record State",
                                modifiers + " java.util.Set<Integer> seen = new java.util.TreeSet<>(); record State")
                        .replace(
                                "host.send(Network.NEXT, identity);",
                                "seen.add(identity); host.send(Network.NEXT, identity);"));
        Cli.run(command, file).isRefused("the field seen", "all nodes share it");
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "verify --save-trace old",
                "elect --out old",
                "elect --network ring:3 --trials 99 --seed 1 --out old"
            })
    void aRuleThatNeverReturnsIsNamedAndLeavesTheFiles(String command) throws IOException {
        edited("host.send(Network.NEXT, heard);", "while (host.ports() > 0) {}");
        Path old = Files.writeString(folder.resolve("old"), "precious");
        Shell.run(folder, "treeid " + command + " Mine.java").isRefused("Mine.java:19: it has not returned");
        assertThat(old).hasContent("precious");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("Mine.java", "old");
    }

    /** A thread that sleeps gets no processor time, like one on a busy machine or in a suspended process. */
    @Tag("slow")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "try { if (heard == 1) Thread.sleep(7000); } catch (InterruptedException e) {}",
                "for (long end = System.nanoTime() + 4_000_000_000L; System.nanoTime() < end; ) {}"
            })
    void slowRulesThatReturnAreLeftAlone(String delay) throws IOException {
        edited("host.send(Network.NEXT, heard);", delay + " host.send(Network.NEXT, heard);");
        assertThat(Shell.run(folder, "treeid elect --ids 1,2 Mine.java").exit()).isZero();
    }

    @Test
    void aVariableInAnotherClassIsSharedToo() throws IOException {
        Path file = edited(
                "host.send(Network.NEXT, identity);", "Other.last = identity; host.send(Network.NEXT, identity);");
        Files.writeString(file, "class Other { static int last; }", StandardOpenOption.APPEND);
        Cli.run("verify", file).isRefused("the field last", "all nodes share it");
    }

    @Test
    void claimsThatWouldGoUnreadAreRefused() throws IOException {
        Cli.run("verify", edited("record State", "final treeid.lab.Profile p = null; record State"))
                .isRefused("the field p must be static");
    }

    @Test
    @Tag("slow")
    void aClaimToAnyNetworkIsTriedBeyondRings() throws IOException {
        String claim =
                "static final treeid.lab.Profile P = treeid.lab.Profile.of(\"\", treeid.lab.Profile.Needs.ANY).costing(\"N\");";
        Cli.run("verify --max-states 3000", edited("record State", claim + " record State"))
                .isRefused("a node with 1 port sent on port 1");
    }

    @Test
    @Tag("slow")
    void anInvariantThatNamesANodeFailsInARunThatShowsIt() throws IOException {
        Path file = edited("record State", """
                public java.util.Map<String, java.util.function.Predicate<treeid.lab.protocol.View<State, Integer>>> invariants() {
                    return java.util.Map.of("last-never-leads", v -> v.states().get(2).role() != Role.LEADER);
                }
                record State""");
        Path trace = folder.resolve("a.trace");
        assertThat(Cli.run("verify --network ring:3 --save-trace", trace, file).exit())
                .isEqualTo(1);
        Cli replayed = Cli.run("elect --replay", trace, file);
        assertThat(replayed.out()).contains("last-never-leads");
        assertThat(replayed.exit()).isEqualTo(1);
    }
}
