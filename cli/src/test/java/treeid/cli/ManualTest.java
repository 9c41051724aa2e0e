package treeid.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's sessions and programs do what it says. */
class ManualTest {
    private static final Pattern PROGRAM =
            Pattern.compile("(?s)```java\n(import .*?public class (\\w+).*?)```.*?```output\n(.*?)```");

    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    @TempDir
    Path folder;

    private static String manual() throws IOException {
        try (Stream<Path> pages = Files.list(Path.of("../docs"))) {
            StringBuilder text = new StringBuilder(Files.readString(Path.of("../README.md")));
            for (Path page : pages.filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList()) text.append(Files.readString(page));
            return text.toString();
        }
    }

    private static Stream<String> sessions(String fence) throws IOException {
        return Pattern.compile("(?s)```" + fence + "\n(.*?)```")
                .matcher(manual())
                .results()
                .flatMap(block -> Arrays.stream(block.group(1).split("(?m)^\\$ (\\./)?treeid "))
                        .skip(1));
    }

    static Stream<String> quickSessions() throws IOException {
        return sessions("console");
    }

    static Stream<String> slowSessions() throws IOException {
        return sessions("console slow");
    }

    @ParameterizedTest
    @MethodSource("quickSessions")
    void commandPrintsWhatIsShown(String session) {
        Cli run = Cli.run("", words(session.lines().findFirst().orElseThrow().replace("examples/", "../examples/")));
        String[] outputAndStatus = session.split("(?m)^\\$ echo \\$\\?\n", 2);
        assertThat(run.exit())
                .as(run.err())
                .isEqualTo(outputAndStatus.length == 1 ? 0 : Integer.parseInt(outputAndStatus[1].strip()));
        assertThat(run.out())
                .containsSubsequence(outputAndStatus[0]
                        .lines()
                        .skip(1)
                        .filter(line -> !line.isBlank() && !line.equals("..."))
                        .toList());
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("slowSessions")
    void slowCommandPrintsWhatIsShown(String session) {
        commandPrintsWhatIsShown(session);
    }

    private static Object[] words(String command) {
        return Pattern.compile("'([^']*)'|\\S+")
                .matcher(command)
                .results()
                .map(word -> word.group(word.group(1) == null ? 0 : 1))
                .toArray();
    }

    @Test
    void everyLinkLeadsSomewhereAndTheReadmeLeadsToEveryPage() throws IOException {
        List<Path> pages;
        try (Stream<Path> files = Files.list(Path.of("../docs"))) {
            pages = files.filter(file -> file.toString().endsWith(".md")).toList();
        }
        Path readme = Path.of("../README.md");
        for (Path page : Stream.concat(pages.stream(), Stream.of(readme, Path.of("../CONTRIBUTING.md")))
                .toList()) {
            String prose = Files.readString(page).replaceAll("(?s)```.*?```", "");
            for (MatchResult link : Pattern.compile("]\\((?!https?:)([^)#]*)#?([^)]*)\\)")
                    .matcher(prose)
                    .results()
                    .toList()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                assertThat(target).as("in %s", page).exists();
                if (!link.group(2).isEmpty())
                    assertThat(anchors(target))
                            .as("%s, in %s", link.group(), page)
                            .contains(link.group(2));
            }
        }
        for (Path page : pages) assertThat(readme).content().contains("(docs/" + page.getFileName() + ")");
    }

    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.matches("#+ .*"))
                .map(line -> line.replaceFirst("#+ ", "")
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    /** A block that needs a board, a cluster or another program is marked "sh elsewhere". */
    static Stream<String> scripts() throws IOException {
        return Pattern.compile("(?s)```sh\n(.*?)```")
                .matcher(manual())
                .results()
                .map(block -> block.group(1));
    }

    @Tag("interop")
    @ParameterizedTest
    @MethodSource("scripts")
    void scriptRunsWithTheExitStatusesThatItStates(String script) throws Exception {
        Path launcher = Files.writeString(
                folder.resolve("treeid"), "#!/bin/sh\nexec \"$JAVA\" -XX:+UseSerialGC treeid.cli.Main \"$@\"\n");
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        Files.createSymbolicLink(
                folder.resolve("examples"), Path.of("../examples").toAbsolutePath());
        Files.createDirectory(folder.resolve("docs"));
        String checked =
                script.replaceAll("(?m)^(.*?) +#.*exits (\\d).*", "status=0; $1 || status=\\$?; test \\$status = $2");
        ProcessBuilder shell = new ProcessBuilder("sh", "-ec", "PATH=.:$PATH\n" + checked)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        shell.environment().putAll(Map.of("JAVA", JAVA, "CLASSPATH", System.getProperty("java.class.path")));
        Process process = shell.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }

    static Stream<Object[]> programs() throws IOException {
        return PROGRAM.matcher(manual()).results().map(found ->
                new Object[] {found.group(2), found.group(1), found.group(3)});
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("programs")
    @Tag("slow")
    void programCompilesOutsideTheProjectAndPrintsWhatIsShown(String name, String source, String output)
            throws Exception {
        Path file = Files.writeString(folder.resolve(name + ".java"), source);

        Process process = new ProcessBuilder(
                        JAVA, "-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path"), file.toString())
                .directory(new File(".."))
                .redirectErrorStream(true)
                .start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).isEqualToNormalizingNewlines(output);
    }
}
