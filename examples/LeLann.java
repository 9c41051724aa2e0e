import treeid.lab.Network;
import treeid.lab.protocol.Host;
import treeid.lab.protocol.Protocol;
import treeid.lab.protocol.Role;

/** Le Lann's election on a ring: every identity goes all the way round, and the least wins. */
public class LeLann implements Protocol.Identified<LeLann.State, Integer> {
    record State(int identity, int least, Role role) {}

    public State start(int identity, Host<Integer> host) {
        host.send(Network.NEXT, identity);
        return new State(identity, identity, Role.ACTIVE);
    }

    public State receive(State state, int port, Integer heard, Host<Integer> host) {
        if (heard == state.identity()) {
            return new State(heard, state.least(), heard == state.least() ? Role.LEADER : Role.LOST);
        }
        host.send(Network.NEXT, heard);
        return new State(state.identity(), Math.min(state.least(), heard), state.role());
    }

    public Role role(State state) {
        return state.role();
    }
}
