package treeid.cli.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import treeid.cli.shell.Flag;
import treeid.cli.shell.OutputFault;
import treeid.cli.shell.Outputs;
import treeid.serial.check.CheckResult;

/** The VCD files of checks, and their episodes where those are long, in the user's folder or a new temporary one. */
final class Waveforms {
    /** A longer episode would not fit on a screen. */
    private static final int LONGEST_EPISODE_SHOWN = 400;

    private static final Flag FOLDER = Flag.of("vcd-dir", "DIR", "");

    private final Outputs outputs;
    private final Map<String, String> episodeFiles = new HashMap<>();
    private final Map<String, String> paths = new HashMap<>();
    private @Nullable Path folder;

    Waveforms(Outputs outputs, @Nullable Path folder) {
        this.outputs = outputs;
        this.folder = folder;
    }

    void keep(CheckResult result) {
        if (!result.waveform().isPresent()) return;
        try {
            if (folder == null) folder = Files.createTempDirectory("treeid-check-");
        } catch (IOException e) {
            throw new OutputFault("a temporary folder", e);
        }
        String name = folder.resolve(result.name() + ".vcd").toString();
        outputs.open(FOLDER, name).write(result.waveform().orElseThrow()::accept);
        paths.put(result.name(), name);
        String file = folder.resolve(result.name() + ".episode").toString();
        result.evidence()
                .flatMap(CheckResult.Evidence::episode)
                .filter(episode -> episode.length() > LONGEST_EPISODE_SHOWN)
                .ifPresent(episode -> {
                    outputs.open(FOLDER, file).write(out -> out.write(episode + "\n"));
                    episodeFiles.put(result.name(), "@" + file);
                });
    }

    /** What {@code --replay} takes for a result's episode. */
    String replayed(CheckResult result, String episode) {
        return episodeFiles.getOrDefault(result.name(), episode);
    }

    Optional<String> of(CheckResult result) {
        return Optional.ofNullable(paths.get(result.name()));
    }
}
