package treeid.contention.proof;

import java.util.List;
import java.util.Optional;
import treeid.contention.analysis.StoryLine;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.phy.engine.BusListener;
import treeid.phy.engine.Engine;
import treeid.phy.engine.StopCondition;
import treeid.tree.BringUp;

/**
 * A run that breaks a property. The model allows a little more than real clocks do, so it is the emulator's own run
 * where one was found, and otherwise the model's.
 */
public final class Counterexample {
    private final Property property;
    private final ModelRun model;
    private final Optional<CounterexampleStager.Staged> staged;

    Counterexample(Property property, ModelRun model, double pFast) {
        this.property = property;
        this.model = model;
        staged = new CounterexampleStager(property, model, pFast).find();
    }

    public Property property() {
        return property;
    }

    /** How to make the emulator show it; empty if no way was found. */
    public Optional<Staging> staging() {
        return staged.map(CounterexampleStager.Staged::staging);
    }

    /** From power-up; the last event says what is wrong. A run with no end is told as the model has it, with one turn of its loop. */
    public List<StoryLine> story() {
        Story story = new Story(bus());
        play(story);
        Ending ending =
                tellsTheEmulator() ? staged.orElseThrow().ending() : NodeEdge.ending(model.setup(), model.moments());
        return story.ending(property, ending, model.repeatsFrom());
    }

    /** The bus of the story's run, with the cables that it drew. */
    public Bus bus() {
        return tellsTheEmulator() ? emulated().bus() : model.setup().bus();
    }

    private BringUp emulated() {
        return CounterexampleStager.bringUp(model.setup(), staging().orElseThrow());
    }

    private boolean tellsTheEmulator() {
        return staged.isPresent() && model.repeatsFrom().isEmpty();
    }

    /**
     * Plays the story's run to a listener, and returns when it ends. In the model's own run, states and drives are exact,
     * but what each port hears comes after its cable's usual delay.
     */
    public Time play(BusListener listener) {
        if (tellsTheEmulator()) return emulated().listen(listener).run().end();
        Bus bus = model.setup().bus();
        Engine engine = Engine.create(
                bus.with(bus.settings().with(Setting.CLOCKS, BusSettings.Clocks.LOCKED)), model.playback());
        engine.listen(listener);
        engine.powerUp(0, 0);
        Time last = model.moments().get(model.moments().size() - 1).time();
        engine.runTo(StopCondition.at(last.plus(bus.settings().get(Setting.TIME_LIMIT)))
                .orRest());
        return engine.now();
    }
}
