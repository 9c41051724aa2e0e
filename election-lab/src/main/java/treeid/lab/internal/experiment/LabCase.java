package treeid.lab.internal.experiment;

import treeid.lab.Algorithm;
import treeid.lab.Channels;
import treeid.lab.Profile;
import treeid.lab.Setup;
import treeid.phy.internal.Words;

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

    public String title() {
        return AlgorithmNames.title(profile()) + " on " + network.label() + ", " + Words.word(channels()) + " channels";
    }
}
