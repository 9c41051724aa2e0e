package treeid.cli.viewer;

import java.util.List;
import treeid.phy.Time;
import treeid.phy.bus.Bus;

/**
 * What the terminal says of a run, for the page to say too.
 *
 * @param report the lines as they are printed
 * @param generations at least one, in order
 */
public record Account(String title, List<String> warnings, List<String> report, List<Told> generations) {
    /**
     * One generation.
     *
     * @param opening says what began it, or is empty if the run has no other
     * @param outcome says how it ended
     * @param parts the separate buses that the plugged cables make
     */
    public record Told(Time start, String opening, String outcome, List<Bus> parts) {}

    /** A run of one generation, whose report is short enough to be its outcome. */
    public static Account brief(String title, List<String> warnings, List<String> report, Bus bus) {
        return new Account(
                title, warnings, report, List.of(new Told(new Time(0), "", String.join(" ", report), List.of(bus))));
    }
}
