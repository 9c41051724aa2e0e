package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import treeid.cli.report.SvgFile;

class PictureTest {
    @TempDir
    Path folder;

    @Test
    void whatCannotBeDrawnIsRefusedBeforeTheWork() {
        Cli.run("sweep pair --trials 1e11 --plot", folder.resolve("a.pdf")).isRefused("--plot", ".png or .svg");
        Cli.run(
                        "sweep pair --trials 1e11 --cable 1m:5m:1m --fast 700ns:860ns:40ns --slow 1500ns:1700ns:50ns --plot",
                        folder.resolve("a.png"))
                .isRefused("25 heat maps", "vary at most two");
        Cli.run("sweep pair --trials 1e11 --p-fast 0.1:0.9:0.00001 --report", folder.resolve("a.html"))
                .isRefused("--report", "larger steps");
        assertThat(folder).isEmptyDirectory();
    }

    /** Java finds fonts once in a process. Only where it asks fontconfig can they be hidden from it. */
    @EnabledOnOs(value = OS.LINUX, disabledReason = "fonts can be hidden only from fontconfig")
    @Test
    void withoutFontsAllButAPngIsWritten() throws IOException, InterruptedException {
        Process process = withoutFonts("sweep pair --trials 10 --out a.csv --report a.html --plot a.png");
        String said = new String(process.getInputStream().readAllBytes(), java.nio.charset.StandardCharsets.UTF_8);
        assertThat(said).contains("p_fast", "cannot draw a.png", "apt install").doesNotContain("Exception", "\tat ");
        assertThat(process.waitFor()).isEqualTo(3);
        assertThat(Files.readAllLines(folder.resolve("a.csv"))).hasSize(20);
        assertThat(folder.resolve("a.html")).content().contains("Who becomes root");
        assertThat(folder.resolve("a.png")).doesNotExist();
    }

    @Tag("slow")
    @Test
    void anSvgNeedsNoAwt() throws IOException, InterruptedException {
        Process process = withoutFonts("analyze --model abstract --plot a.svg", "-verbose:class");
        String loaded = new String(process.getInputStream().readAllBytes(), java.nio.charset.StandardCharsets.UTF_8);
        assertThat(loaded).contains("treeid.cli.report.Svg").doesNotContain("java.awt");
        assertThat(process.waitFor()).isZero();
        assertThat(SvgFile.read(folder.resolve("a.svg")).texts()).contains("worst timing");
    }

    private Process withoutFonts(String command, String... options) throws IOException {
        Path none = Files.writeString(folder.resolve("fonts.conf"), "<fontconfig></fontconfig>");
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Duser.home=" + folder,
                "-cp",
                System.getProperty("java.class.path"));
        builder.command().addAll(List.of(options));
        builder.command().add(Main.class.getName());
        builder.command().addAll(List.of(command.split(" ")));
        builder.environment().put("FONTCONFIG_FILE", none.toString());
        return builder.directory(folder.toFile()).redirectErrorStream(true).start();
    }

    @Test
    void theoryKeepsItsFormulaAndSharesItsAlgorithmsColour() throws IOException {
        Path plot = folder.resolve("c.svg");
        String said = Cli.run(
                        "elect chang-roberts franklin peterson --network ring:8,16 --trials 20 --seed 1 --plot", plot)
                .out();
        SvgFile svg = SvgFile.read(plot);
        assertThat(said.lines().filter(line -> line.startsWith("Theory for ")))
                .hasSize(3)
                .allSatisfy(line -> assertThat(svg.prose()).contains(line.substring(line.indexOf(": "))));
        assertThat(svg.all("polyline", "stroke-dasharray", "6 4").stream()
                        .map(line -> line.getAttribute("stroke"))
                        .distinct())
                .containsExactly("#0072b2", "#d55e00", "#009e73");
    }

    @ParameterizedTest
    @ValueSource(strings = {"itai-rodeh-a --channels unordered --id-range 3", "chang-roberts --max-steps 20"})
    void runsThatElectNobodyAreMarked(String runs) throws IOException {
        Path plot = folder.resolve("x.svg");
        Cli.run("elect " + runs + " --network ring:3,6,12 --trials 300 --seed 1 --plot", plot);
        assertThat(SvgFile.read(plot).texts()).contains("trials failed").anyMatch(text -> text.matches("[0-9.]+%"));
    }

    @Tag("interop")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "pair",
                "pair chain:3 ring:3",
                "ring:3",
                "pair --p-fast 0.5",
                "pair --deadline 10us --p-fast 0,0.5,0.7",
                "pair --cable 1m,2m,3m",
                "ring:3 --cable 1m,2m,3m --p-fast 0.1,0.2,0.3"
            })
    void picturesHaveTheSameBytesInEveryLocale(String grid) throws IOException {
        for (String name : List.of("a.png", "a.svg")) {
            byte[] first = draw(grid, name);
            Locale usual = Locale.getDefault();
            Locale.setDefault(Locale.forLanguageTag("ar-EG"));
            try {
                assertThat(draw(grid, name)).isEqualTo(first);
            } finally {
                Locale.setDefault(usual);
            }
        }
        assertThat(ImageIO.read(folder.resolve("a.png").toFile()).getWidth()).isGreaterThanOrEqualTo(1600);
        assertThat(folder.resolve("a.svg")).content().contains("<svg").doesNotContain("NaN");
    }

    private byte[] draw(String grid, String name) throws IOException {
        Cli run = Cli.run("sweep " + grid + " --seed 1 --trials 50 --plot", folder.resolve(name));
        assertThat(run.exit()).as(run.err()).isZero();
        return Files.readAllBytes(folder.resolve(name));
    }
}
