package treeid.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.zip.GZIPOutputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import treeid.cli.bus.BusSource;
import treeid.cli.shell.Terminal;

/** Files, names and numbers as users' systems save and spell them. */
class InputsTest {
    private static final Path LOG = Path.of("../examples/dmesg.log");

    @TempDir
    Path folder;

    private static byte[] packed(byte[] text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text);
        }
        return bytes.toByteArray();
    }

    private Cli run(String command, String name, byte[] content) throws IOException {
        Path file = Files.write(folder.resolve(name), content);
        Cli cli = Cli.run(command, file);
        return new Cli(
                cli.exit(), cli.out().replace(file.toString(), "F"), cli.err().replace(file.toString(), "F"));
    }

    private void readsEveryForm(String command, String name, String text) throws IOException {
        Cli plain = run(command, name, text.getBytes(UTF_8));
        assertThat(plain.exit()).as(plain.err()).isLessThan(2);
        for (String charset : List.of("UTF-8", "UTF-16LE", "UTF-16BE")) {
            byte[] saved = ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(charset);
            assertThat(run(command, name, saved)).as(charset).isEqualTo(plain);
            assertThat(run(command, name + ".gz", packed(saved))).as(charset).isEqualTo(plain);
        }
        for (String lineEnd : List.of("\r", "  \n", "\t\n"))
            assertThat(run(command, name, text.replace("\n", lineEnd).getBytes(UTF_8)))
                    .isEqualTo(plain);
        byte[] whole = packed(text.getBytes(UTF_8));
        Cli cut = run(command, name + ".gz", Arrays.copyOf(whole, whole.length - 4));
        assertThat(cut.err()).contains("the gzip data is cut short");
        assertThat(cut.exit()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({
        "run --seed 1, bus.dot, ../examples/studio.dot",
        "run --seed 1, bus.txt, ../examples/studio.dot",
        "run --seed 1, syslog.2, ../examples/dmesg.log",
        "decode, syslog.2, ../examples/dmesg.log",
        "rig replay, a.capture, src/test/resources/format1.capture"
    })
    void aFileMeansTheSameHoweverItIsSaved(String command, String name, Path sample) throws IOException {
        readsEveryForm(command, name, Files.readString(sample));
    }

    @Test
    void soDoesATrace() throws IOException {
        Path trace = folder.resolve("saved.trace");
        Cli.run("verify itai-rodeh-a --network ring:3 --channels unordered --save-trace", trace);
        readsEveryForm("elect --trace --replay", "a.trace", Files.readString(trace));
    }

    @Test
    void aPackedGraphIsNamedAsOne() throws IOException {
        Cli.run("run a--b.dot.gz").isRefused("is not a file");
        assertThat(run("run", "bus.dot.gz", packed(Files.readAllBytes(LOG))).exit())
                .isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void aCutLogIsReportedAsFarAsItGoes(String charset) throws IOException {
        byte[] whole = packed(("\uFEFF" + Files.readString(LOG)).getBytes(charset));
        assertThat(run("decode", "log.gz", Arrays.copyOf(whole, whole.length - 8))
                        .out())
                .isNotEmpty()
                .isEqualTo(Cli.run("decode", LOG).out());
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void aPipeShowsItsResetsBeforeItIsAskedForMore(String charset) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        StringBuilder shownWhenWaiting = new StringBuilder();
        InputStream waiting = new InputStream() {
            @Override
            public int read() {
                shownWhenWaiting.append(out.toString(UTF_8));
                return -1;
            }

            @Override
            public int read(byte[] buffer, int offset, int length) {
                return read();
            }
        };
        InputStream pipe = new SequenceInputStream(
                new ByteArrayInputStream(("\uFEFF" + Files.readString(LOG)).getBytes(charset)), waiting);
        Main.run(List.of("decode", "-"), new Terminal(pipe, out, OutputStream.nullOutputStream(), "", false));
        assertThat(shownWhenWaiting).containsIgnoringCase("reset 1");
    }

    @Test
    void standardInputCountsAsAnInputFile() throws IOException {
        for (byte[] text : List.of("graph { a -- b }".getBytes(UTF_8), Files.readAllBytes(LOG))) {
            assertThat(BusSource.read("-", 1, OptionalLong.empty(), new ByteArrayInputStream(text))
                            .files())
                    .containsExactly(Path.of("/dev/stdin"));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "sweep pair --trials | 10.000 | 10000",
                "sweep pair --trials | 1,000 | 1000",
                "sweep pair --trials | 1 000 | 1000",
                "sweep pair --trials | 1.000.000 | 1000000",
                "verify franklin --max-states | 1.000 | 1000",
                "run pair --seed | 1.000 | 1000",
                "run | chain:2.000 | 2000",
                "elect franklin --network | ring:8.000 | 8000",
                "elect franklin --network | ring:2,048 | 2048",
                "elect itai-rodeh-a --id-range | 4,096 | 4096"
            })
    void aCountWithSeparatorsIsAmbiguous(String command, String count, String plain) {
        Cli.run(command, count).isRefused("is ambiguous", "such as " + plain);
    }

    @ParameterizedTest
    @CsvSource({"1e6, 1000000", "2.5e3, 2500", "1.000e3, 1000", "10.0, 10", "1000.000, 1000"})
    void otherCountsAreRead(String count, long value) {
        assertThat(Cli.run("run pair --json --seed", count).json().get("seed").asLong())
                .isEqualTo(value);
    }

    @Test
    void whatXmlForbidsIsSpelledOutInPicturesAndPages() throws Exception {
        String bus = "\"a\uFFFF\uFFFE\uD800\1\"--b";
        Path chart = folder.resolve("chart.svg");
        Path plot = folder.resolve("plot.svg");
        Path report = folder.resolve("report.html");
        Path page = folder.resolve("run.html");
        assertThat(List.of(
                        Cli.run("elect firewire --seed 1 --network", bus, "--chart", chart),
                        Cli.run("sweep --trials 10 --seed 1 pair", bus, "--plot", plot, "--report", report),
                        Cli.run("run --seed 1", bus, "--html", page)))
                .allMatch(cli -> cli.exit() == 0);
        for (Path file : List.of(chart, report, page))
            assertThat(Files.readString(file)).contains("\\uffff").doesNotContain("\uFFFF", "\uFFFE", "\1");
        DocumentBuilderFactory xml = DocumentBuilderFactory.newDefaultInstance();
        xml.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
        assertThat(xml.newDocumentBuilder()
                        .parse(chart.toFile())
                        .getDocumentElement()
                        .getTextContent())
                .contains("a\\uffff\\ufffe\\ud800\\u0001");
        // A plot draws its letters as outlines.
        assertThat(xml.newDocumentBuilder()
                        .parse(plot.toFile())
                        .getDocumentElement()
                        .getTagName())
                .isEqualTo("svg");
    }

    /** No system allows NUL in a name, as Windows allows no colon. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "run",
                "run pair --dot",
                "run pair --backoff",
                "decode",
                "sweep",
                "sweep pair --checkpoint",
                "elect --replay",
                "elect franklin --network",
                "rig replay",
                "rig check nowhere --vcd-dir",
                "analyze --export-prism"
            })
    void aNameThatNoFileCanHaveIsBadInput(String command) {
        Cli.run(command, "a\0b.java").isRefused("is not a file");
    }

    @Test
    void soIsANameThatTheLocaleCannotEncode() throws Exception {
        // A file of arguments keeps this JVM's own locale from changing the name.
        Path arguments = Files.writeString(folder.resolve("arguments"), Main.class.getName() + " run café");
        ProcessBuilder java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "@" + arguments);
        java.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        java.environment().put("LC_ALL", "C");
        Process child = java.redirectErrorStream(true).start();
        assertThat(new String(child.getInputStream().readAllBytes(), UTF_8))
                .contains("is not a file, a shape such as chain:8");
        assertThat(child.waitFor()).isEqualTo(2);
    }
}
