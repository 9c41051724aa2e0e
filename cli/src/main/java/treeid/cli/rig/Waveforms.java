package treeid.cli.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import treeid.cli.shell.OutputFault;
import treeid.cli.shell.Outputs;
import treeid.serial.check.CheckResult;

/** The VCD files of checks, and their episodes where those are long, in the user's folder or a new temporary one. */
final class Waveforms {
    /** A longer episode would not fit on a screen. */
    private static final int LONGEST_EPISODE_SHOWN = 400;

    private final Outputs outputs;
    private final Map<String, String> episodeFiles = new HashMap<>();
    private final Map<String, String> paths = new HashMap<>();
    private @Nullable Path folder;

    Waveforms(Outputs outputs, @Nullable Path folder) {
        this.outputs = outputs;
        this.folder = folder;
    }

    void keep(CheckResult result) {
        if (result.waveform().isEmpty()) return;
        try {
            if (folder == null) folder = Files.createTempDirectory("treeid-check-");
        } catch (IOException e) {
            throw new OutputFault("a temporary folder", e);
        }
        String stem = folder.resolve(result.name()).toString();
        outputs.open(CheckCommand.VCD_DIR, stem + ".vcd")
                .write(result.waveform().get()::accept);
        paths.put(result.name(), stem + ".vcd");
        String episode =
                result.evidence().flatMap(CheckResult.Evidence::episode).orElse("");
        if (episode.length() <= LONGEST_EPISODE_SHOWN) return;
        outputs.open(CheckCommand.VCD_DIR, stem + ".episode").write(out -> out.write(episode + "\n"));
        episodeFiles.put(result.name(), "@" + stem + ".episode");
    }

    /** What {@code --replay} takes for a result's episode. */
    String replayed(CheckResult result, String episode) {
        return episodeFiles.getOrDefault(result.name(), episode);
    }

    Optional<String> of(CheckResult result) {
        return Optional.ofNullable(paths.get(result.name()));
    }
}
