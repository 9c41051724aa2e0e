package treeid.lab.experiment;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import treeid.lab.Algorithm;
import treeid.lab.Channels;
import treeid.lab.Event;
import treeid.lab.Profile;
import treeid.lab.Run;
import treeid.lab.Setup;
import treeid.support.SplitMix;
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

    /** One of the runs that a seed stands for, counted from 0. */
    public Run trial(long seed, long index, @Nullable Consumer<Event> observer) {
        return algorithm.run(setup, SplitMix.trialKey(seed, index), observer);
    }

    /** The files that the case was read from, which no output may replace. */
    public List<Path> files() {
        List<Path> files = new ArrayList<>(network.files());
        if (algorithm instanceof UserAlgorithm own) files.add(own.file());
        return files;
    }

    public String title() {
        return profile().title() + " on " + network.label() + ", " + Words.word(channels()) + " channels";
    }
}
