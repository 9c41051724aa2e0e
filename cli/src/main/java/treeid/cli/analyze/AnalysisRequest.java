package treeid.cli.analyze;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import treeid.cli.bus.BusOptions;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Flag;
import treeid.contention.analysis.Bounds;
import treeid.contention.analysis.Detail;
import treeid.contention.analysis.Timing;
import treeid.contention.analysis.Window;
import treeid.phy.Edition;
import treeid.phy.InputException;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.internal.Series;
import treeid.phy.internal.Words;

/** What the user asks, on the models' grid. {@code notes} say what was changed to get it there. */
record AnalysisRequest(
        Detail detail,
        Timing timing,
        List<Double> pFasts,
        Optional<Time> deadline,
        boolean optimize,
        boolean maxDelay,
        int maxStates,
        List<String> notes) {
    static final Flag MODEL = Flag.of("model", "full|abstract", "nodes and wires, or only coins and a clock (full)");
    static final Flag EDITION = Flag.of("edition", "1394a|1995", "whose windows to use (1394a)");
    static final Flag DELAY = Flag.of("delay", "TIME", "the longest that a signal takes one way (30ns)");
    static final Flag CABLE =
            Flag.of("cable", "LENGTH", "for a bus, its cables that state none (4.5m); without one, it sets the delay");
    static final Flag FAST = Flag.of("fast-window", "TIME:TIME", "the short wait (760ns:850ns; 240ns:260ns in 1995)");
    static final Flag SLOW = Flag.of("slow-window", "TIME:TIME", "the long wait (1590ns:1670ns; 570ns:600ns in 1995)");
    static final Flag P_FAST = Flag.of("p-fast", "P", "the chance of the short wait, as 0.1:0.9:0.05 or 0.3,0.5 (0.5)");
    static final Flag DEADLINE = Flag.of("deadline", "TIME", "add the worst chance of no election by then");
    static final Flag OPTIMIZE =
            Flag.toggle("optimize", "find the best p for the worst-case time, or for the deadline");
    static final Flag MAX_DELAY = Flag.toggle("max-delay", "find the longest safe delay, and the cable that it allows");
    static final int MOST_STATES = 500_000_000;
    static final Flag MAX_STATES =
            Flag.of("max-states", "N", "give up on a model with more states (3e6; with a bus, 3e7)");

    private static final int MAX_POINTS = 10_000;

    static AnalysisRequest read(Arguments arguments) {
        arguments.refuseTogether(DELAY, CABLE, "each sets the delay");
        Edition edition = arguments.get(EDITION, BusOptions::edition).orElse(Edition.IEEE_1394A);
        Window fast = arguments.get(FAST, Window::parse).orElse(Window.fast(edition));
        Window slow = arguments.get(SLOW, Window::parse).orElse(Window.slow(edition));
        Optional<Length> cable = arguments.get(CABLE, Length::parse);
        Time delay = cable.map(Timing::delayOf)
                .or(() -> arguments.get(DELAY, Time::parse))
                .orElse(Time.ofNanos(30));
        Timing timing = Timing.of(fast, slow, delay);
        Optional<Time> deadline = arguments.get(DEADLINE, text -> Bounds.checkDeadline(Time.parse(text)));

        List<String> notes = new ArrayList<>();
        cable.ifPresent(length -> notes.add(length + " of cable takes " + length.delay() + " and sampling up to "
                + Timing.SAMPLING_LATENCY + ", so the delay is " + delay));
        noteRounding(notes, "fast window", fast.toString(), timing.fast().toString());
        noteRounding(notes, "slow window", slow.toString(), timing.slow().toString());
        noteRounding(notes, "delay", delay.exact(), timing.delay().exact());
        deadline.ifPresent(time -> noteRounding(
                notes, "deadline", time.exact(), Timing.roundDown(time).exact()));
        return new AnalysisRequest(
                arguments
                        .get(MODEL, text -> Words.choice(text, Detail.values(), Words::word))
                        .orElse(Detail.FULL),
                timing,
                arguments.get(P_FAST, AnalysisRequest::chances).orElse(List.of(0.5)),
                deadline.map(Timing::roundDown),
                arguments.has(OPTIMIZE),
                arguments.has(MAX_DELAY),
                (int) arguments.count(MAX_STATES, 1, MOST_STATES, 3_000_000),
                notes);
    }

    static List<Double> chances(String text) {
        List<Double> chances = Series.probabilities(text);
        if (chances.size() > MAX_POINTS)
            throw new InputException("give at most " + Words.count(MAX_POINTS, "value") + "; take a larger step");
        chances.forEach(Bounds::checkChance);
        return chances;
    }

    private static void noteRounding(List<String> notes, String what, String given, String used) {
        if (!given.equals(used))
            notes.add("the " + what + " " + given + " is rounded to " + used + ", to the safe side on the "
                    + Timing.STEP_NS + " ns grid");
    }
}
