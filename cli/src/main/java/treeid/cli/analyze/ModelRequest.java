package treeid.cli.analyze;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import treeid.cli.bus.BusOptions;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Flag;
import treeid.contention.analysis.Detail;
import treeid.contention.analysis.Timing;
import treeid.phy.Coin;
import treeid.phy.Edition;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.TimeWindow;
import treeid.phy.bus.Setting;
import treeid.support.Words;

/** What the user asks of the literature's model, on that model's grid. {@code notes} say what was changed to get it there. */
record ModelRequest(Detail detail, Timing timing, Question question, List<String> notes) {
    static final Flag MODEL = Flag.of("model", "full|abstract", "nodes and wires, or only coins and a clock (full)");

    static final Flag DELAY = Flag.of("delay", "TIME", "the longest that a signal takes one way (30ns)");
    static final Flag CABLE = Flag.of(
            "cable",
            Setting.CABLE.valueHint(),
            "for a bus, its cables that state none (0.5m..4.5m); without one, it sets the delay");
    static final Flag FAST = Flag.of("fast-window", "TIME:TIME", "the short wait (760ns:850ns; 240ns:260ns in 1995)");
    static final Flag SLOW = Flag.of("slow-window", "TIME:TIME", "the long wait (1590ns:1670ns; 570ns:600ns in 1995)");

    static ModelRequest read(Arguments arguments) {
        arguments.refuseTogether(DELAY, CABLE, "each sets the delay");
        Edition edition = arguments.get(BusOptions.EDITION, BusOptions::edition).orElse(Edition.IEEE_1394A);
        TimeWindow fast = arguments.get(FAST, TimeWindow::parse).orElse(edition.window(Coin.FAST));
        TimeWindow slow = arguments.get(SLOW, TimeWindow::parse).orElse(edition.window(Coin.SLOW));
        Optional<Length> cable =
                arguments.get(CABLE, text -> Setting.CABLE.read(text).value().greatest());
        Time delay = cable.map(Timing::delayOf)
                .or(() -> arguments.get(DELAY, Time::parse))
                .orElse(Time.ofNanos(30));
        Timing timing = Timing.of(fast, slow, delay);
        Question asked = Question.read(arguments, 3_000_000);

        List<String> notes = new ArrayList<>();
        cable.ifPresent(length -> notes.add(length + " of cable takes " + length.delay() + " and sampling up to "
                + Timing.SAMPLING_LATENCY + ", so the delay is " + delay));
        noteRounding(notes, "fast window", fast.toString(), timing.fast().toString());
        noteRounding(notes, "slow window", slow.toString(), timing.slow().toString());
        noteRounding(notes, "delay", delay.exact(), timing.delay().exact());
        Set<Time> deadlines = new LinkedHashSet<>();
        for (Time time : asked.deadlines()) {
            deadlines.add(Timing.roundDown(time));
            noteRounding(notes, "deadline", time.exact(), Timing.roundDown(time).exact());
        }
        Optional<Detail> detail = arguments.get(MODEL, text -> Words.choice(text, Detail.values(), Words::word));
        Question rounded = new Question(
                asked.pFasts(), List.copyOf(deadlines), asked.optimize(), asked.maxDelay(), asked.maxStates());
        return new ModelRequest(detail.orElse(Detail.FULL), timing, rounded, notes);
    }

    private static void noteRounding(List<String> notes, String what, String given, String used) {
        if (!given.equals(used))
            notes.add("the " + what + " " + given + " is rounded to " + used + ", to the safe side on the "
                    + Timing.STEP_NS + " ns grid");
    }
}
