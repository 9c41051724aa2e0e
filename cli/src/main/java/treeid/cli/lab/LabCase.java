package treeid.cli.lab;

import treeid.cli.shell.Arguments;
import treeid.cli.shell.Fields;
import treeid.lab.Algorithm;
import treeid.lab.Channels;
import treeid.lab.Profile;
import treeid.lab.Setup;

/** One algorithm on one network, with its settings. */
record LabCase(Algorithm algorithm, NamedNetwork network, Setup setup) {
    LabCase {
        algorithm.profile().require(network.graph());
    }

    Profile profile() {
        return algorithm.profile();
    }

    Channels channels() {
        return profile().channels(setup);
    }

    String title() {
        return Algorithms.title(profile()) + " on " + network.label() + ", " + Arguments.word(channels()) + " channels";
    }

    Fields describe(Fields into, int diameter) {
        return Algorithms.name(profile(), into)
                .put("network", network.label())
                .put("nodes", network.size())
                .put("edges", network.graph().edges())
                .put("diameter", diameter)
                .put("channels", Arguments.word(channels()))
                .put("id_range", setup.idRange())
                .put("p_fast", setup.pFast());
    }
}
