package treeid.cli.run;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import treeid.cli.bus.Rigs;
import treeid.cli.shell.Exit;
import treeid.cli.shell.OutputFile;
import treeid.phy.dot.DotWriter;
import treeid.phy.engine.PhyFactory;
import treeid.serial.internal.capture.CaptureHeader;
import treeid.serial.internal.capture.Recorder;
import treeid.tree.Goal;

/** A run with rigs that is captured as it goes. */
final class Recording {
    private Recording() {}

    static Exit to(Path file, Experiment experiment, List<String> options, Rigs rigs, Function<PhyFactory, Exit> run) {
        SortedMap<Integer, String> names = new TreeMap<>();
        rigs.nodes().forEach(node -> names.put(experiment.bus().topology().indexOf(node), rigs.name(node)));
        try (OutputStream out = Files.newOutputStream(file)) {
            StringBuilder dot = new StringBuilder();
            DotWriter.write(experiment.bus(), node -> -1, dot);
            Recorder recorder = new Recorder(
                    file.toString(),
                    out,
                    new CaptureHeader(experiment.source().label(), dot.toString(), options, names));
            PhyFactory phys = rigs.phys(experiment.standardPhys(Goal.TREE_IDENTIFY));
            Exit exit = run.apply(node -> names.containsKey(node.index())
                    ? recorder.watch(node.index(), phys.create(node))
                    : phys.create(node));
            recorder.finish();
            return exit;
        } catch (IOException e) {
            throw OutputFile.fault(file.toString(), e);
        }
    }
}
