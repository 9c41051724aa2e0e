package treeid.contention.proof;

import java.util.Arrays;
import java.util.List;
import treeid.phy.bus.Bus;
import treeid.support.Words;

/** What is proved of a bus. One with a loop has only the last two, and any other all but {@link #LOOP_FOUND}. */
public enum Property {
    ONE_ROOT("exactly one node becomes root"),
    PARENTS_AGREE("both ends of each cable agree on which is the parent"),
    NEVER_STUCK("the bus never comes to rest short of S0"),
    ELECTS_WITH_PROBABILITY_1("no timing can put the election off for ever"),
    LOOP_FOUND("every node on or between loops times out"),
    NO_FALSE_LOOP("no node off a loop times out");

    private final String meaning;

    Property(String meaning) {
        this.meaning = meaning;
    }

    /** Those that apply to a bus. */
    public static List<Property> of(Bus bus) {
        boolean cyclic = bus.cables().size() >= bus.size();
        return Arrays.stream(values())
                .filter(property -> property == NO_FALSE_LOOP || cyclic == (property == LOOP_FOUND))
                .toList();
    }

    boolean isBrokenByEndlessRun() {
        return this == ELECTS_WITH_PROBABILITY_1 || this == LOOP_FOUND;
    }

    /** Such as {@code one-root}. */
    public String label() {
        return Words.word(this);
    }

    public String meaning() {
        return meaning;
    }
}
