package treeid.contention.proof;

import java.util.List;
import java.util.Optional;
import treeid.contention.analysis.Event;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.engine.BusListener;
import treeid.phy.engine.Engine;

/**
 * A run that breaks a property. The model allows a little more than real clocks do, so it is the emulator's own run
 * where one was found, and otherwise the model's.
 */
public final class Counterexample {
    private final Property property;
    private final ModelRun model;
    private final Optional<Stager.Staged> staged;

    Counterexample(Property property, ModelRun model, double pFast) {
        this.property = property;
        this.model = model;
        staged = Stager.find(property, model, pFast);
    }

    public Property property() {
        return property;
    }

    /** How to make the emulator show it; empty if no way was found. */
    public Optional<Staging> staging() {
        return staged.map(Stager.Staged::staging);
    }

    /** From power-up; the last event says what is wrong. A run with no end is told as the model has it, with one turn of its loop. */
    public List<Event> story() {
        return Story.of(
                model.setup(),
                tellsTheEmulator() ? staged.orElseThrow().moments() : model.moments(),
                property,
                model.repeatsFrom());
    }

    private boolean tellsTheEmulator() {
        return staged.isPresent() && model.repeatsFrom().isEmpty();
    }

    /**
     * Plays the story's run to a listener, and returns when it ends. In the model's own run, states and drives are exact,
     * but what each port hears comes after its cable's usual delay.
     */
    public Time play(BusListener listener) {
        if (tellsTheEmulator())
            return Stager.bringUp(model.setup(), staging().orElseThrow())
                    .listen(listener)
                    .run()
                    .end();
        Bus bus = model.setup().bus();
        Engine engine = Engine.create(
                Bus.of(
                        bus.topology(),
                        bus.settings().toBuilder()
                                .clocks(BusSettings.Clocks.LOCKED)
                                .build()),
                model.playback());
        engine.listen(listener);
        engine.powerUp(0, 0);
        engine.runToRest(model.moments()
                .get(model.moments().size() - 1)
                .time()
                .plus(bus.settings().timeLimit()));
        return engine.now();
    }
}
