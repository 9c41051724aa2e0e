package treeid.lab.experiment;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import treeid.lab.Algorithm;
import treeid.lab.Channels;
import treeid.lab.Profile;
import treeid.lab.Setup;
import treeid.support.Words;

/** One algorithm on one network, with its settings. */
public record LabCase(Algorithm algorithm, NamedNetwork network, Setup setup) {
    public LabCase {
        algorithm.profile().require(network.graph());
    }

    public Profile profile() {
        return algorithm.profile();
    }

    public Channels channels() {
        return profile().channels(setup);
    }

    /** The files that the case was read from, which no output may replace. */
    public List<Path> files() {
        List<Path> files = new ArrayList<>(network.files());
        if (algorithm instanceof UserAlgorithm own) files.add(own.file());
        return files;
    }

    public String title() {
        return AlgorithmNames.title(profile()) + " on " + network.label() + ", " + Words.word(channels()) + " channels";
    }
}
