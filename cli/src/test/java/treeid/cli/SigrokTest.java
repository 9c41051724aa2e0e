package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** sigrok reads the same levels as the file holds, though it does not know the strings among them. */
@Tag("interop")
class SigrokTest {
    @Test
    void readsEveryLevelUnderItsOwnName(@TempDir Path folder) throws Exception {
        Path vcd = folder.resolve("run.vcd");
        Path csv = folder.resolve("run.csv");
        assertThat(Cli.run("run chain:6 --seed 1 --vcd-timescale 10ns --vcd", vcd)
                        .exit())
                .isZero();
        Process sigrok = new ProcessBuilder(
                        "sigrok-cli", "-I", "vcd", "-i", vcd.toString(), "-O", "csv", "-o", csv.toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        assertThat(sigrok.waitFor()).isZero();

        List<String> names = new ArrayList<>();
        Map<String, String> levelsByCode = new LinkedHashMap<>();
        List<String> samples = new ArrayList<>();
        for (String line : Files.readAllLines(vcd)) {
            String[] words = line.split(" ", -1);
            if (line.startsWith("$var wire")) {
                names.add(words[4]);
                levelsByCode.put(words[3], "0");
            } else if (line.startsWith("#")) {
                samples.addAll(Collections.nCopies(
                        Integer.parseInt(line.substring(1)) - samples.size(), String.join(",", levelsByCode.values())));
            } else if (line.matches("[01z].+")) levelsByCode.put(line.substring(1), line.startsWith("1") ? "1" : "0");
        }
        List<String> read = Files.readAllLines(csv);
        assertThat(names).hasSize(52).doesNotHaveDuplicates();
        assertThat(read).anyMatch(line -> line.endsWith(String.join(", ", names)));
        assertThat(read.stream().filter(line -> line.matches("[01,]+")).toList())
                .isEqualTo(samples);
    }
}
