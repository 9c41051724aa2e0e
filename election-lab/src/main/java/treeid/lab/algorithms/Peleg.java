package treeid.lab.algorithms;

import java.util.List;
import treeid.lab.Algorithm;
import treeid.lab.Channels;
import treeid.lab.Profile;
import treeid.lab.protocol.Host;
import treeid.lab.protocol.MessagePassing;
import treeid.lab.protocol.Pulsed;
import treeid.lab.protocol.Role;
import treeid.lab.protocol.Synchroniser;

/** Ref: Peleg, 1990. The largest identity floods the network, and its owner sees when the wave stops growing. */
record Peleg(boolean ownIdRule) implements Pulsed.Identified<Peleg.State, Peleg.Wave> {
    private static final Profile PROFILE = Profile.of("peleg", Profile.Needs.ANY)
            .assuming("any network, unique identities, synchronous pulses")
            .using(Profile.Identities.COMPARED)
            .costing(
                    "a leader in pulse 2e+2 and silence after 3e+3, e being its eccentricity; at most 2|E| messages a pulse")
            .alwaysTerminating();

    static final Algorithm ALGORITHM = of(PROFILE.inLockStep(), false);
    static final Algorithm SYNCHRONIZED = of(
            PROFILE.asVariant("synchronized")
                    .assuming("any network, unique identities, any schedule")
                    .over(Channels.UNORDERED),
            false);
    static final Algorithm OWN_ID_RULE = of(
            PROFILE.inLockStep()
                    .asVariant("own-id-rule")
                    .brokenBy(
                            "a node wins on hearing its own identity in three pulses running; a larger one may be further off"),
            true);

    record State(int identity, int largest, int reach, int quiet, boolean done) {}

    record Wave(int largest, int reach, boolean done) {
        @Override
        public String toString() {
            return done ? "DONE(" + largest + ")" : "(" + largest + ", " + reach + ")";
        }
    }

    private static Algorithm of(Profile profile, boolean ownIdRule) {
        return MessagePassing.of(profile, setup -> Synchroniser.of(new Peleg(ownIdRule)));
    }

    @Override
    public State start(int identity, Host<Wave> host) {
        return tell(new State(identity, identity, 0, 0, false), host);
    }

    @Override
    public State pulse(State state, List<List<Wave>> received, Host<Wave> host) {
        return tell(next(state, received.stream().flatMap(List::stream).toList()), host);
    }

    private State next(State state, List<Wave> waves) {
        int own = state.identity();
        for (Wave wave : waves) {
            if (wave.done()) return new State(own, wave.largest(), state.reach(), 0, true);
        }
        int largest = waves.stream().mapToInt(Wave::largest).reduce(state.largest(), Math::max);
        int heard = -1;
        for (Wave wave : waves) if (wave.largest() == largest) heard = Math.max(heard, wave.reach());
        if (largest > state.largest()) return new State(own, largest, heard + 1, 0, false);
        boolean calm = ownIdRule ? heard >= 0 || waves.isEmpty() : heard <= state.reach();
        int quiet = calm ? state.quiet() + 1 : 0;
        return new State(
                own, largest, Math.max(heard, state.reach()), quiet, largest == own && quiet == (ownIdRule ? 3 : 2));
    }

    private static State tell(State state, Host<Wave> host) {
        host.sendAll(new Wave(state.largest(), state.reach(), state.done()));
        return state;
    }

    @Override
    public boolean halted(State state) {
        return state.done();
    }

    @Override
    public Role role(State state) {
        if (state.largest() != state.identity()) return Role.LOST;
        return state.done() ? Role.LEADER : Role.ACTIVE;
    }
}
