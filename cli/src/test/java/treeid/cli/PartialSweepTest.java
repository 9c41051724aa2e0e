package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import treeid.serial.Line;
import treeid.serial.RigServer;
import treeid.serial.SerialLine;
import treeid.tree.Backoff;
import treeid.tree.StandardPhy;

/** A rig that dies in mid-sweep. */
@Timeout(120)
class PartialSweepTest {
    private static final String SWEEP = "sweep pair --p-fast 0.2,0.4,0.6 --trials 4 --seed 1";

    @TempDir
    Path folder;

    /** Runs a sweep with a rig that is unplugged when it has run so many trials. */
    private static Cli dyingAfter(int trials, String words, Object... more) {
        try (NullModem cable = NullModem.clean()) {
            AtomicInteger powerUps = new AtomicInteger();
            RigServer rig = new RigServer("frail", 3, Set.of(), node -> {
                if (powerUps.incrementAndGet() > trials) cable.unplug();
                return StandardPhy.factory(Backoff::of).create(node);
            });
            Line line = SerialLine.open(cable.rigPath(), 115_200);
            NullModem.start(() -> {
                try (line) {
                    assertThatThrownBy(() -> rig.serve(line)).isInstanceOf(IOException.class);
                }
            });
            Cli sweep = Cli.run(words + " --rig n0=" + cable.hostPath(), more);
            assertThat(sweep.exit()).isEqualTo(3);
            assertThat(sweep.err().lines().reduce((first, last) -> last))
                    .get()
                    .asString()
                    .contains("unplugged");
            return sweep;
        }
    }

    private static List<String> withoutCommands(Path csv) throws IOException {
        return Files.readAllLines(csv).stream()
                .map(row -> row.replaceFirst(",(treeid )?run\\b.*", ""))
                .toList();
    }

    @Test
    void finishedPointsAreKeptBesideOlderFiles() throws IOException {
        Path out = folder.resolve("points.csv");
        Path trials = folder.resolve("trials.csv");
        Path plot = folder.resolve("plot.svg");
        Path report = folder.resolve("report.html");
        Cli.run(SWEEP, "--out", out, "--trials-out", trials);
        String whole = Files.readString(out);

        Cli sweep = dyingAfter(
                10, SWEEP + " --json", "--out", out, "--trials-out", trials, "--plot", plot, "--report", report);
        assertThat(sweep.err()).contains("after 2 of 3 points", "points.csv.partial is partial", "plot.svg is partial");
        assertThat(sweep.json().get("partial").asBoolean()).isTrue();
        assertThat(sweep.json().get("fault").asText()).contains("unplugged");
        assertThat(sweep.json().get("points")).hasSize(2);
        assertThat(out).hasContent(whole);
        Path partial = folder.resolve("points.csv.partial");
        assertThat(withoutCommands(partial)).isEqualTo(withoutCommands(out).subList(0, 3));
        assertThat(partial).content().contains(",partial\n").endsWith(",true\n");
        List<String> rows = withoutCommands(folder.resolve("trials.csv.partial"));
        assertThat(rows).hasSizeBetween(9, 11).isEqualTo(withoutCommands(trials).subList(0, rows.size()));
        assertThat(plot).content().contains("partial");
        assertThat(report).content().contains("this sweep is partial");
    }

    @Test
    void nothingIsWrittenBeforeAPointIsFinished() {
        assertThat(dyingAfter(2, SWEEP, "--out", folder.resolve("points.csv")).out())
                .isEmpty();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void trialsOfTheFirstPointAreKept() throws IOException {
        Path trials = folder.resolve("trials.csv");
        Cli sweep = dyingAfter(30, "sweep pair --p-fast 0.5 --trials 99", "--trials-out", trials);
        assertThat(sweep.err()).contains("trials.csv is partial");
        assertThat(Files.readAllLines(trials)).hasSizeBetween(2, 31);
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            5  | pair --p-fast 0.2,0.4,0.6 --cable 1m,2m,3m
            18 | pair --p-fast 0.2,0.4,0.6 --cable 1m,2m,3m
            18 | chain:2,3,4 --p-fast 0.2,0.4,0.6 --measure root:n0
            18 | pair --p-fast 0.5 --cable 1m,100m,200m --fast 300ns,800ns --time-limit 300us
            5  | pair --p-fast 0.5 --cable 1m,2m --optimize --measure best-p
            10 | pair --p-fast 0.5 --cable 1m,2m --optimize --measure best-p
            10 | pair --p-fast 0.3,0.5 --optimize --deadline 2us
            """)
    void anyPartOfAGridIsDrawn(int trials, String grid) {
        Path plot = folder.resolve("plot.svg");
        Path report = folder.resolve("report.html");
        Cli sweep = dyingAfter(trials, "sweep --trials 4 --seed 1 " + grid, "--plot", plot, "--report", report);
        assertThat(sweep.out()).contains("4 trials a point");
        assertThat(plot).content().contains("partial");
        assertThat(report).content().contains("this sweep is partial");
    }
}
