package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointTest {
    private static final String SWEEP = "sweep pair chain:3 --p-fast 0.3,0.6 --trials 12000 --deadline 15us --json";

    @TempDir
    Path folder;

    @Test
    @Tag("slow")
    void fileCutAnywhereGivesTheSameBytes() throws IOException {
        Path file = folder.resolve("sweep.ckpt");
        Cli unbroken = Cli.run(SWEEP + " --seed 5");
        assertThat(Cli.run(SWEEP + " --seed 5 --checkpoint", file)).isEqualTo(unbroken);
        byte[] whole = Files.readAllBytes(file);
        for (int length : List.of(0, 7, 30, 46, 50, whole.length / 2, whole.length - 1)) {
            Files.write(file, Arrays.copyOf(whole, length));
            assertThat(Cli.run(SWEEP + " --seed 5 --threads 3 --checkpoint", file))
                    .isEqualTo(unbroken);
        }
        whole[whole.length / 3] ^= 1;
        Files.write(file, whole);
        assertThat(Cli.run(SWEEP + " --checkpoint", file)).isEqualTo(unbroken);
    }

    @Test
    void anotherExperimentIsRefusedAndLeftAlone() throws IOException {
        Path file = folder.resolve("sweep.ckpt");
        Cli.run("sweep pair --trials 10 --seed 5 --checkpoint", file);
        byte[] before = Files.readAllBytes(file);
        Cli.run("sweep pair --trials 10 --seed 6 --checkpoint", file).isRefused("another experiment (seed 5)");
        for (String other : List.of(
                "pair --trials 11",
                "chain:3 --trials 10",
                "pair --trials 10 --cable 2m",
                "pair --trials 10 --deadline 1us")) {
            Cli.run("sweep " + other + " --checkpoint", file).isRefused("another experiment");
        }
        Cli.run("sweep pair --trials 10 --checkpoint", file, "--out", file).isRefused("is also the file of");
        assertThat(file).hasBinaryContent(before);
    }

    @Test
    void otherFilesAreLeftAlone() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes.txt"), "notes");
        Cli.run("sweep pair --checkpoint", notes).isRefused("is not a checkpoint");
        assertThat(notes).hasContent("notes");
        Path newer = Files.writeString(folder.resolve("newer"), "treeid checkpoint\n\0\0\0\2");
        Cli.run("sweep pair --checkpoint", newer).isRefused("format 2");
    }

    /** Written by the first release, and cut after the first of two points. It must open in every later one. */
    @Test
    void storedCheckpointOfFormat1GoesOnWhereItWas() throws IOException {
        Path stored = Path.of("src/test/resources/format1.ckpt");
        Path file = Files.copy(stored, folder.resolve("old.ckpt"));
        String command = "sweep pair --p-fast 0.4,0.5 --trials 3e4 --engine ";
        assertThat(Cli.run(command + "skipping --checkpoint", file)).isEqualTo(Cli.run(command + "skipping --seed 7"));
        byte[] before = Files.readAllBytes(stored);
        byte[] after = Files.readAllBytes(file);
        assertThat(after).startsWith(before);
        assertThat(pointKeys(after)).containsOnlyOnce(pointKeys(before).get(0)).hasSizeGreaterThan(1);
    }

    /** The first release did not store why trials failed, so such a point is run again. */
    @Test
    void storedCheckpointWithFailuresGainsTheirCauses() throws IOException {
        Path file = Files.copy(Path.of("src/test/resources/format1-failures.ckpt"), folder.resolve("old.ckpt"));
        int stored = pointKeys(Files.readAllBytes(file)).size();
        String command = "sweep pair --cable 4.5m,150m --p-fast 0.4,0.5 --trials 500 --deadline 30us --seed 7 --json";
        assertThat(Cli.run(command + " --checkpoint", file)).isEqualTo(Cli.run(command));
        assertThat(pointKeys(Files.readAllBytes(file))).hasSize(stored + 2);
    }

    private static List<Long> pointKeys(byte[] file) {
        ByteBuffer bytes = ByteBuffer.wrap(file);
        List<Long> keys = new ArrayList<>();
        for (int at = 46; at < file.length; at += 8 + bytes.getInt(at)) keys.add(bytes.getLong(at + 8));
        return keys;
    }
}
