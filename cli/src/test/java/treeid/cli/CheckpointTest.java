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
        Path newer = Files.writeString(folder.resolve("newer"), "treeid checkpoint\n\0\0\0\3");
        Cli.run("sweep pair --checkpoint", newer).isRefused("format 3");
    }

    /** The points of a resumed sweep are those of the ideal bus, and it says so. Format 1 did not count false alarms. */
    private static void assertGoesOnAsIdeal(String command, Path file) {
        Cli resumed = Cli.run(command + " --json --checkpoint", file);
        Cli fresh = Cli.run(command + " --json --ideal --seed 7");
        assertThat(resumed.err()).contains("goes on with that version's defaults, which are now --ideal");
        assertThat(resumed.json().get("points").toString().replace("\"false_alarms\":null", "\"false_alarms\":0"))
                .isEqualTo(fresh.json().get("points").toString());
    }

    /** The file was cut after the first of two points. */
    @Test
    void storedCheckpointOfFormat1GoesOnWhereItWas() throws IOException {
        Path stored = Path.of("src/test/resources/format1.ckpt");
        Path file = Files.copy(stored, folder.resolve("old.ckpt"));
        assertGoesOnAsIdeal("sweep pair --p-fast 0.4,0.5 --trials 3e4", file);
        assertThat(Cli.run("sweep pair --p-fast 0.4,0.5 --trials 3e4 --json --checkpoint", file)
                        .json()
                        .get("points")
                        .findValuesAsText("false_alarms"))
                .containsExactly("null", "0");
        Cli.run("sweep pair --p-fast 0.4,0.5 --trials 3e4 --start any --checkpoint", file)
                .isRefused("another experiment");
        Cli.run("sweep pair --p-fast 0.4,0.5 --trials 3e4 --cable 1m..4.5m --checkpoint", file)
                .isRefused("another experiment");
        byte[] before = Files.readAllBytes(stored);
        byte[] after = Files.readAllBytes(file);
        assertThat(after).startsWith(before);
        assertThat(pointKeys(after)).containsOnlyOnce(pointKeys(before).get(0)).hasSizeGreaterThan(1);
    }

    /** This file does not say why trials failed, so such a point is run again. */
    @Test
    void storedCheckpointWithFailuresGainsTheirCauses() throws IOException {
        Path file = Files.copy(Path.of("src/test/resources/format1-failures.ckpt"), folder.resolve("old.ckpt"));
        int stored = pointKeys(Files.readAllBytes(file)).size();
        assertGoesOnAsIdeal("sweep pair --cable 4.5m,150m --p-fast 0.4,0.5 --trials 500 --deadline 30us", file);
        assertThat(pointKeys(Files.readAllBytes(file))).hasSize(stored + 2);
    }

    /** Such a bus has the longer form of format 1's digest. That format left plug events out, so the points are run again, once. */
    @Test
    void storedCheckpointOfABusWithManySettingsIsTakenWhole() throws IOException {
        Path stored = Path.of("src/test/resources/format1-settings.ckpt");
        Path file = Files.copy(stored, folder.resolve("old.ckpt"));
        String command =
                "sweep a[edition=1995,force_root=true,p_fast=0.3,ppm=20,speed=S200,manager=linux];a--b[length=2m,plug_at=1ms];b--c[delay=9ns];c--d"
                        + " --backoff standard,814ns/1221ns/1628ns --set b.slow=2us --waits spread --initiator c --initiator a --force-root d --config-timeout 100us"
                        + " --fast 800ns --cable 3m --trials 50";
        assertGoesOnAsIdeal(command, file);
        byte[] renewed = Files.readAllBytes(file);
        assertThat(renewed).startsWith(Files.readAllBytes(stored));
        assertGoesOnAsIdeal(command, file);
        assertThat(file).hasBinaryContent(renewed);
    }

    private static List<Long> pointKeys(byte[] file) {
        ByteBuffer bytes = ByteBuffer.wrap(file);
        List<Long> keys = new ArrayList<>();
        for (int at = 46; at < file.length; at += 8 + bytes.getInt(at)) keys.add(bytes.getLong(at + 8));
        return keys;
    }
}
