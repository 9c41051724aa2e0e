package treeid.serial.monitor;

import java.util.OptionalInt;
import treeid.phy.Edition;

/** A broken rule, with the first tick at which the PHY was wrong, and the port if it concerns one. */
public record Violation(Rule rule, Certainty certainty, double tick, OptionalInt port, String expected, String seen) {
    /** The same facts under a rule that explains them better. */
    public Violation under(Rule other, Edition edition) {
        return new Violation(other, other.certainty(edition), tick, port, expected, seen);
    }

    /** What was expected and seen, without the tick. */
    public String difference() {
        return "expected " + expected + "; saw " + seen;
    }

    public String detail() {
        return "at tick " + TickWindow.number(tick) + (port.isPresent() ? " on port " + port.getAsInt() : "") + ", "
                + difference();
    }
}
