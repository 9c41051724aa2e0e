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

/** The VCD files of checks, in the user's folder or a new temporary one. */
final class Waveforms {
    private final Outputs outputs;
    private final Map<String, String> paths = new HashMap<>();
    private @Nullable Path folder;

    Waveforms(Outputs outputs, @Nullable Path folder) {
        this.outputs = outputs;
        this.folder = folder;
    }

    void keep(CheckResult result) {
        if (!result.hasWaveform()) return;
        try {
            if (folder == null) folder = Files.createTempDirectory("treeid-check-");
        } catch (IOException e) {
            throw new OutputFault("a temporary folder", e);
        }
        String name = folder.resolve(result.name() + ".vcd").toString();
        outputs.open(Flag.of("vcd-dir", "DIR", ""), name).write(result::writeVcd);
        paths.put(result.name(), name);
    }

    Optional<String> of(CheckResult result) {
        return Optional.ofNullable(paths.get(result.name()));
    }
}
