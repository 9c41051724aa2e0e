package treeid.contention.sweep;

import java.util.Optional;
import java.util.OptionalInt;
import treeid.phy.Time;
import treeid.phy.engine.Engine;
import treeid.tree.Election;
import treeid.tree.Outcome;
import treeid.tree.internal.ElectionFigures;

/** The figures of one trial of a sweep; {@link Election} defines them. */
public final class Trial {
    private final long number;
    private final ElectionFigures figures = new ElectionFigures();

    Trial(long number, Engine engine) {
        this.number = number;
        figures.read(engine);
    }

    public long number() {
        return number;
    }

    public Outcome outcome() {
        return figures.elected() ? Outcome.ELECTED : figures.loop() ? Outcome.LOOP : Outcome.FAILED;
    }

    public OptionalInt root() {
        return figures.elected() ? OptionalInt.of(figures.root()) : OptionalInt.empty();
    }

    public Optional<Time> electionTime() {
        return Optional.of(new Time(figures.electionFs())).filter(time -> figures.elected());
    }

    public Optional<Time> contentionTime() {
        return Optional.of(new Time(figures.contentionFs())).filter(time -> figures.elected() && figures.rounds() > 0);
    }

    public int contentionRounds() {
        return figures.rounds();
    }

    public int resets() {
        return figures.resets();
    }
}
