package treeid.cli.viewer;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import treeid.cli.shell.Text;
import treeid.contention.analysis.StoryLine;
import treeid.contention.proof.Counterexample;
import treeid.contention.proof.Property;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Link;
import treeid.support.Numbers;

/**
 * What the terminal says of a run, for the page to say too.
 *
 * @param report the lines as they are printed
 * @param generations at least one, in order
 * @param stuck whether the run ends at rest, short of S0
 */
public record RunSummary(
        String title, List<String> warnings, List<String> report, List<GenerationSummary> generations, boolean stuck) {
    /**
     * One generation.
     *
     * @param opening says what began it or what it shows, and may be empty
     * @param outcome says how it ended
     * @param parts the separate buses that the plugged cables make
     */
    public record GenerationSummary(Time start, String opening, String outcome, List<Bus> parts) {}

    public static RunSummary of(String title, List<String> warnings, Counterexample found) {
        Bus bus = found.bus();
        Property broken = found.property();
        String opening = "This run breaks " + broken.label() + ", the claim that " + broken.meaning() + ".";
        Link cable =
                bus.cables().stream().max(Comparator.comparing(Link::delay)).orElse(null);
        if (cable != null)
            opening += " The " + (bus.cables().size() > 1 ? "longest " : "") + "cable, " + bus.describe(cable) + ", is "
                    + Length.of(cable.delay()) + " long, and delays a signal by " + cable.delay() + ".";
        List<StoryLine> story = found.story();
        List<String> report = new ArrayList<>(List.of(opening));
        for (StoryLine line : story)
            report.add(Text.rightAligned(Numbers.fixed(line.time().nanos(), 0), 7) + " ns  " + line.text());
        String outcome = "It breaks " + broken.label() + ": "
                + story.get(story.size() - 1).text() + ".";
        GenerationSummary only = new GenerationSummary(new Time(0), opening, outcome, List.of(bus));
        return new RunSummary(title, warnings, report, List.of(only), broken == Property.NEVER_STUCK);
    }
}
