package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import treeid.phy.bus.BackoffRule;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Setting;
import treeid.phy.dot.DotReader;
import treeid.support.InputException;

/** A back-off rule from a user's source file. */
class BackoffFileTest {
    @TempDir
    Path folder;

    /** The members begin on line 5. */
    private Path rule(String members) throws IOException {
        return Files.writeString(folder.resolve("Rule.java"), """
            import treeid.phy.Coin;
            import treeid.phy.bus.NodeSettings;
            public class Rule implements treeid.tree.Backoff {
                public void powerUp(long seed) {}
            """ + members + "\n}\n");
    }

    private static BringUpResult pair(Path rule) {
        return BringUp.of(TestBus.of("a -- b")
                        .with(s -> s.with(Setting.BACKOFF, new BackoffRule.JavaFile(rule)))
                        .bus())
                .run();
    }

    @Test
    void ruleIsToldItsNodeAndChoosesTheWait() throws IOException {
        BringUpResult result = pair(rule("""
            final int index;
            Rule(NodeSettings node) { index = node.index(); }
            public Coin toss() { return Coin.FAST; }
            public int waitTicks(Coin coin, int fast, int slow) { return fast + 25 * index; }"""));
        assertThat(result.election().root()).hasValue(1);
        assertThat(result.election().rounds())
                .singleElement()
                .satisfies(round -> assertThat(round.throwsMade())
                        .extracting(thrown -> thrown.waitTime().orElseThrow().toTicks())
                        .containsExactly(40L, 65L));
    }

    @Test
    void compileErrorShowsItsLine() throws IOException {
        Path file = rule("public Coin toss() {\nreturn Coin.EDGE; }");
        assertThatThrownBy(() -> pair(file))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(file + ":6", "EDGE");
    }

    @Test
    void exceptionShowsTheUsersLineThoughALibraryThrewIt() throws IOException {
        Path file = rule("public Coin toss() {\n\nreturn Coin.valueOf(\"EDGE\"); }");
        assertThatThrownBy(() -> pair(file))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(file + ":7: it threw java.lang.IllegalArgumentException");
    }

    @Test
    void exceptionInTheConstructorShowsItsLine() throws IOException {
        Path file = rule("public Coin toss() { return Coin.FAST; }\nRule() { throw new IllegalStateException(); }");
        assertThatThrownBy(() -> pair(file))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(file + ":6: it threw");
    }

    @Test
    void missingFileIsNamed() {
        assertThatThrownBy(() -> pair(folder.resolve("None.java")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("None.java");
    }

    @Test
    void ruleIsBlamedOnlyIfItsNodeContends() throws IOException {
        rule("public Coin toss() { return Coin.FAST; }");
        assertThat(advice("b")).startsWith("Check the back-off rule");
        assertThat(advice("a")).isEqualTo("Move p_fast away from 0 and 1.");
    }

    /** The file names its rule by a path from its own folder. */
    private String advice(String nodeWithRule) throws IOException {
        Path file = Files.writeString(
                folder.resolve("bus.dot"), "graph { a -- b -- c -- d; " + nodeWithRule + " [backoff=\"Rule.java\"] }");
        Bus bus = new TestBus(DotReader.read(file, warning -> {}))
                .options("--p-fast 1 --time-limit 200us")
                .bus();
        return BringUp.of(bus).run().election().diagnosis().orElseThrow().advice();
    }
}
