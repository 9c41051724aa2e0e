package treeid.lab;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** What an algorithm is called, assumes, costs and claims. Immutable: each setter gives a new one. */
public final class Profile {
    /** The networks that an algorithm takes. */
    public enum Needs {
        RING("a ring"),
        COMPLETE("a complete network"),
        RING_OR_COMPLETE("a ring or a complete network"),
        ANY("a connected network");

        private final String words;

        Needs(String words) {
            this.words = words;
        }
    }

    /** Where the nodes' identities come from. */
    public enum Identities {
        NONE,
        GIVEN,
        /** They are given and only compared, so 1 to N stand for any others. */
        COMPARED,
        DRAWN
    }

    /** A formula for the mean cost of a run, in words and as a function; NaN where it does not apply. */
    public record Theory(String formula, ToDoubleFunction<Setup> cost) {}

    private String name;
    private final Needs needs;
    private String variant = "";
    private String assumes = "";
    private Identities identities = Identities.NONE;
    private String costs = "";
    private String flaw = "";
    private Channels channels = Channels.FIFO;
    private boolean alwaysTerminates;
    private boolean onlyAbleToFinish;
    private boolean monteCarlo;
    private boolean lockStep;
    private @Nullable Theory theory;

    private Profile(String name, Needs needs) {
        this.name = name;
        this.needs = needs;
    }

    public static Profile of(String name, Needs needs) {
        return new Profile(name, needs);
    }

    private Profile with(Consumer<Profile> change) {
        Profile copy = new Profile(name, needs);
        copy.variant = variant;
        copy.assumes = assumes;
        copy.identities = identities;
        copy.costs = costs;
        copy.flaw = flaw;
        copy.channels = channels;
        copy.alwaysTerminates = alwaysTerminates;
        copy.onlyAbleToFinish = onlyAbleToFinish;
        copy.monteCarlo = monteCarlo;
        copy.lockStep = lockStep;
        copy.theory = theory;
        change.accept(copy);
        return copy;
    }

    /** The same under another name. */
    public Profile named(String value) {
        return with(copy -> copy.name = value);
    }

    public Profile asVariant(String value) {
        return with(copy -> copy.variant = value);
    }

    public Profile assuming(String words) {
        return with(copy -> copy.assumes = words);
    }

    public Profile using(Identities value) {
        return with(copy -> copy.identities = value);
    }

    public Profile costing(String words) {
        return with(copy -> copy.costs = words);
    }

    public Profile inTheory(String formula, ToDoubleFunction<Setup> cost) {
        return with(copy -> copy.theory = new Theory(formula, cost));
    }

    /** Marks a variant that is wrong on purpose, and says how. It still claims what the right one does. */
    public Profile brokenBy(String words) {
        return with(copy -> copy.flaw = words);
    }

    /** The channels that it gets unless the setup names others; at first FIFO. */
    public Profile over(Channels value) {
        return with(copy -> copy.channels = value);
    }

    /** Claims that every run is finite, not merely that runs end with probability 1. */
    public Profile alwaysTerminating() {
        return with(copy -> copy.alwaysTerminates = true);
    }

    /** Claims only that an end is always within reach: enough for a random scheduler, but not for a hostile one. */
    public Profile alwaysAbleToFinish() {
        return with(copy -> copy.onlyAbleToFinish = true);
    }

    /** Its answer may be wrong: the chance is reported, and is no failure. */
    public Profile asMonteCarlo() {
        return with(copy -> copy.monteCarlo = true);
    }

    /** It runs in synchronous pulses, so there is one schedule only. */
    public Profile inLockStep() {
        return with(copy -> copy.lockStep = true);
    }

    public String name() {
        return name;
    }

    /** Empty for the algorithm itself. */
    public String variant() {
        return variant;
    }

    public Identities identities() {
        return identities;
    }

    public String assumes() {
        return assumes;
    }

    public String costs() {
        return costs;
    }

    public Optional<String> flaw() {
        return Optional.of(flaw).filter(words -> !words.isEmpty());
    }

    public Optional<Theory> theory() {
        return Optional.ofNullable(theory);
    }

    public Channels channels(Setup setup) {
        return setup.channels().orElse(channels);
    }

    public Needs needs() {
        return needs;
    }

    public boolean alwaysTerminates() {
        return alwaysTerminates;
    }

    public boolean onlyAbleToFinish() {
        return onlyAbleToFinish;
    }

    public boolean monteCarlo() {
        return monteCarlo;
    }

    public boolean lockStep() {
        return lockStep;
    }

    /** Throws an {@link UnsuitableException} that says why, unless the algorithm takes the network. */
    public void require(Network network) {
        boolean suits = switch (needs) {
            case RING -> network.isRing();
            case COMPLETE -> network.isComplete();
            case RING_OR_COMPLETE -> network.isRing() || network.isComplete();
            case ANY -> true;
        };
        if (suits) return;
        throw new UnsuitableException(name + " needs " + needs.words + ", such as "
                + (needs == Needs.COMPLETE ? "complete:5" : "ring:5") + "; this one has " + network.size()
                + " nodes and " + network.edges() + " links, and is not one");
    }
}
