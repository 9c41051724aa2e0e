package treeid.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import treeid.cli.shell.Terminal;

/** Every output option of every command, against a closed pipe, a full disk, a link and an input's own path. */
@Tag("interop")
@Timeout(120)
class EveryOutputTest {
    private static final String BUS = "graph { a -- b }";
    private static final String FAILING = "verify firewire --variant no-timeout --network IN";
    private static final String UNSAFE = "analyze IN --cable 80m --clocks locked";

    /** IN stands for an input, and RIG for a port with a board. */
    private record Use(String command, String option, String suffix) {
        @Override
        public String toString() {
            return command + " " + option;
        }
    }

    @TempDir
    Path folder;

    static Stream<Use> uses() {
        return """
                run IN                                    | --vcd --dot --html --self-ids
                run IN --rig a=RIG                        | --record --frames
                rig replay IN                             | --vcd --dot --html
                rig check RIG --only leaf                 | --junit --frames
                sweep IN --p-fast 0.5 --trials 2 --rig a=RIG | --frames
                sweep IN --p-fast 0.5 --trials 9          | --out --trials-out --plot.svg --report --checkpoint
                sweep IN --p-fast 0.5 --trials 9 --force-root a --optimize | --optima-out --roots-out
                analyze --model abstract                  | --out --plot.svg --export-prism.tra
                analyze IN --clocks locked                | --out --plot.svg --export-prism.tra
                %s                                        | --vcd --html
                decode IN                                 | --dot
                elect firewire --network IN               | --chart.svg --out --plot.svg
                verify peleg --network IN                 | --save-worst
                %s                                        | --save-trace --chart.svg
                """.formatted(UNSAFE, FAILING).lines().map(line -> line.split(" *\\| ", 2)).flatMap(parts ->
                Arrays.stream(parts[1].split(" ", -1))
                        .map(word ->
                                new Use(parts[0], word.replaceFirst("\\..*", ""), word.replaceFirst("^[^.]*", ""))));
    }

    @Test
    void everyOutputOptionInTheHelpIsTried() {
        Set<String> tried = uses().map(
                        use -> use.command().replaceFirst("^(rig \\w+|\\w+).*", "$1") + " " + use.option())
                .collect(Collectors.toSet());
        List<String> offered = Stream.of(
                        "run",
                        "sweep",
                        "analyze",
                        "audit",
                        "decode",
                        "elect",
                        "verify",
                        "rig list",
                        "rig check",
                        "rig serve",
                        "rig replay")
                .flatMap(command -> Pattern.compile("(?m)^  (--[a-z-]+) F\\b")
                        .matcher(Cli.run(command + " --help").out())
                        .results()
                        .map(found -> command + " " + found.group(1)))
                .filter(option -> !option.equals("elect --replay"))
                .toList();
        assertThat(tried).containsExactlyInAnyOrderElementsOf(offered);
    }

    private Path input(Use use) throws IOException {
        Path input = folder.resolve("input" + use.suffix());
        if (use.command().startsWith("decode")) return Files.copy(Path.of("../examples/dmesg.log"), input);
        if (use.command().startsWith("rig replay"))
            return Files.copy(Path.of("src/test/resources/format1.capture"), input);
        return Files.writeString(input, BUS);
    }

    private Cli run(Use use, Path input, Path output) {
        return run(use, input, output, OutputStream.nullOutputStream());
    }

    private Cli run(Use use, Path input, Path output, OutputStream standardOutput) {
        try (NullModem cable = use.command().contains("RIG") ? NullModem.clean().serving("") : null) {
            List<String> words = new ArrayList<>();
            for (String word : use.command().split(" ", -1))
                words.add(
                        word.equals("IN")
                                ? input.toString()
                                : word.endsWith("RIG") ? word.replace("RIG", cable.hostPath()) : word);
            words.addAll(List.of(use.option(), output.toString()));
            ByteArrayOutputStream err = new ByteArrayOutputStream();
            int exit = Main.run(words, new Terminal(InputStream.nullInputStream(), standardOutput, err, "", false));
            return new Cli(exit, "", err.toString(UTF_8));
        }
    }

    private Path linkTo(Path target, Use use) throws IOException {
        return Files.createSymbolicLink(folder.resolve("link" + use.suffix()), target);
    }

    private static void assertFault(Use use, Cli run) {
        boolean readBack = use.option().equals("--checkpoint");
        assertThat(run.exit()).as(run.err()).isEqualTo(readBack ? 2 : 3);
        assertThat(run.err()).contains(readBack ? "is not a checkpoint" : "cannot write");
    }

    @ParameterizedTest
    @MethodSource("uses")
    void closedPipeEndsTheCommandInSilence(Use use) throws IOException {
        Path link = linkTo(Path.of("/dev/stdout"), use);
        Pipe pipe = Pipe.open();
        pipe.source().close();
        try (OutputStream closed = java.nio.channels.Channels.newOutputStream(pipe.sink())) {
            Cli run = run(use, input(use), link, closed);
            assertThat(run.exit()).as(run.err()).isEqualTo(use.option().equals("--checkpoint") ? 2 : 3);
            if (run.exit() == 3) assertThat(run.err()).doesNotContain("treeid:");
        }
    }

    @ParameterizedTest
    @MethodSource("uses")
    void fullDiskIsAFault(Use use) throws IOException {
        assertFault(use, run(use, input(use), linkTo(Path.of("/dev/full"), use)));
    }

    @ParameterizedTest
    @MethodSource("uses")
    void danglingLinkStaysAndItsTargetIsWritten(Use use) throws IOException {
        Path link = linkTo(Path.of("target"), use);
        Cli run = run(use, input(use), link);
        assertThat(run.exit())
                .as(run.err())
                .isEqualTo(List.of(UNSAFE, FAILING, "decode IN").contains(use.command()) ? 1 : 0);
        assertThat(link).isSymbolicLink();
        assertThat(folder.resolve("target")).isNotEmptyFile();
        assertThat(folder.toFile().list()).noneMatch(name -> name.endsWith(".part"));
    }

    static Stream<Use> usesWithAnInput() {
        return uses().filter(use -> use.command().contains("IN"));
    }

    @ParameterizedTest
    @MethodSource("usesWithAnInput")
    void inputIsRefusedUnderAnyName(Use use) throws IOException {
        Path input = input(use);
        String before = Files.readString(input);
        for (Path name :
                List.of(input, linkTo(input, use), Files.createLink(folder.resolve("hard" + use.suffix()), input)))
            run(use, input, name)
                    .isRefused(use.option().equals("--checkpoint") ? "is not a checkpoint" : "is also an input");
        assertThat(input).hasContent(before);
    }
}
