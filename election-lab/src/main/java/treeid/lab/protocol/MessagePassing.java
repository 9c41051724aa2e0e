package treeid.lab.protocol;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import treeid.lab.Algorithm;
import treeid.lab.Event;
import treeid.lab.Move;
import treeid.lab.Profile;
import treeid.lab.Run;
import treeid.lab.Setup;
import treeid.lab.UnsuitableException;
import treeid.lab.Verification;

/** Makes an {@link Algorithm} of a node's rules. */
public record MessagePassing<S, M>(Profile profile, Function<Setup, ? extends Protocol<S, M>> rules)
        implements Algorithm {

    /** The function takes from the setup what all nodes are assumed to know, such as the size. */
    public static <S, M> Algorithm of(Profile profile, Function<Setup, ? extends Protocol<S, M>> rules) {
        return new MessagePassing<>(profile, rules);
    }

    private ProtocolInstance<S, M> instance(Setup setup) {
        profile.require(setup.network());
        return new ProtocolInstance<>(profile, setup, rules.apply(setup));
    }

    @Override
    public Run run(Setup setup, long seed, @Nullable Consumer<Event> observer) {
        return Simulator.run(instance(setup), seed, observer);
    }

    @Override
    public Run replay(Setup setup, List<Move> moves, Consumer<Event> observer) {
        Replayer<S, M> replayer = new Replayer<>(instance(setup), observer);
        for (int i = 0; i < moves.size(); i++) {
            if (!replayer.make(moves.get(i))) throw UnsuitableException.impossibleMove(i, profile);
        }
        return replayer.verdict();
    }

    @Override
    public Verification verify(Setup setup, IntConsumer progress) {
        return Verifier.verify(instance(setup), progress);
    }
}
