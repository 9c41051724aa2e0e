package treeid.lab;

import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/**
 * What an algorithm is called, assumes, costs and claims. Begin with {@link #of}; each setter gives a new one.
 *
 * @param variant empty for the algorithm itself
 */
public record Profile(
        String name,
        String variant,
        Needs needs,
        Identities identities,
        Channels channels,
        Set<Trait> traits,
        String assumes,
        String costs,
        Optional<String> flaw,
        Optional<Theory> theory) {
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

    /** The claims and assumptions that an algorithm either makes or does not. */
    public enum Trait {
        ALWAYS_TERMINATES,
        ONLY_ABLE_TO_FINISH,
        MONTE_CARLO,
        LOCK_STEP,
        /** Its invariants or its answer may tell the nodes apart by their numbers. */
        SEES_NUMBERS
    }

    public static Profile of(String name, Needs needs) {
        return new Profile(
                name, "", needs, Identities.NONE, Channels.FIFO, Set.of(), "", "", Optional.empty(), Optional.empty());
    }

    public Profile with(Trait trait) {
        Set<Trait> more = EnumSet.of(trait);
        more.addAll(traits);
        return new Profile(name, variant, needs, identities, channels, Set.copyOf(more), assumes, costs, flaw, theory);
    }

    /** The same under another name. */
    public Profile named(String value) {
        return new Profile(value, variant, needs, identities, channels, traits, assumes, costs, flaw, theory);
    }

    public Profile asVariant(String value) {
        return new Profile(name, value, needs, identities, channels, traits, assumes, costs, flaw, theory);
    }

    public Profile assuming(String words) {
        return new Profile(name, variant, needs, identities, channels, traits, words, costs, flaw, theory);
    }

    public Profile using(Identities value) {
        return new Profile(name, variant, needs, value, channels, traits, assumes, costs, flaw, theory);
    }

    public Profile costing(String words) {
        return new Profile(name, variant, needs, identities, channels, traits, assumes, words, flaw, theory);
    }

    public Profile inTheory(String formula, ToDoubleFunction<Setup> cost) {
        Optional<Theory> value = Optional.of(new Theory(formula, cost));
        return new Profile(name, variant, needs, identities, channels, traits, assumes, costs, flaw, value);
    }

    /** Marks a variant that is wrong on purpose, and says how. It still claims what the right one does. */
    public Profile brokenBy(String words) {
        return new Profile(
                name, variant, needs, identities, channels, traits, assumes, costs, Optional.of(words), theory);
    }

    /** The channels that it gets unless the setup names others; at first FIFO. */
    public Profile over(Channels value) {
        return new Profile(name, variant, needs, identities, value, traits, assumes, costs, flaw, theory);
    }

    /** Claims that every run is finite, not merely that runs end with probability 1. */
    public Profile alwaysTerminating() {
        return with(Trait.ALWAYS_TERMINATES);
    }

    /** Claims only that an end is always within reach: enough for a random scheduler, but not for a hostile one. */
    public Profile alwaysAbleToFinish() {
        return with(Trait.ONLY_ABLE_TO_FINISH);
    }

    /** Its answer may be wrong: the chance is reported, and is no failure. */
    public Profile asMonteCarlo() {
        return with(Trait.MONTE_CARLO);
    }

    /** It runs in synchronous pulses, so there is one schedule only. */
    public Profile inLockStep() {
        return with(Trait.LOCK_STEP);
    }

    /** The name, with any variant in brackets. */
    public String title() {
        return name + (variant.isEmpty() ? "" : " (" + variant + ")");
    }

    public Channels channels(Setup setup) {
        return setup.channels().orElse(channels);
    }

    public Schedule schedule(Setup setup) {
        return has(Trait.LOCK_STEP) ? Schedule.SYNCHRONOUS : setup.schedule();
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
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
