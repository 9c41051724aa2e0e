package treeid.lab.protocol;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import treeid.lab.search.RandomSource;
import treeid.support.UserCode;
import treeid.support.Words;

/**
 * The one definition of a step, which the simulator, the replay and the checker all use. It calls the rules, holds them
 * to their contract, and keeps what they sent and drew until the next step.
 */
final class Stepper<S, M> implements Host<M> {
    private final ProtocolInstance<S, M> instance;
    private final Protocol<S, M> protocol;
    private final RandomSource source;
    private final List<Integer> draws = new ArrayList<>(2);
    private final List<@Nullable M> messages = new ArrayList<>(2);
    private int[] outPorts = new int[2];
    private int sent;
    private int ports;
    private @Nullable IntSupplier ranks;

    Stepper(ProtocolInstance<S, M> instance, RandomSource source) {
        this.instance = instance;
        this.source = source;
        protocol = instance.protocol();
    }

    S start(int node, int identity, IntSupplier rankSource) {
        begin(instance.network().ports(node));
        ranks = rankSource;
        S state;
        if (protocol instanceof Protocol.Identified<S, M> identified) state = identified.start(identity, this);
        else if (protocol instanceof Protocol.Led<S, M> led) state = led.start(node == 0, this);
        else state = ((Protocol.Anonymous<S, M>) protocol).start(this);
        ranks = null;
        if (state == null) throw instance.broken("start returned null; it must return the node's first state");
        return state;
    }

    /** The state after a message, or after a step of the node's own if there is none. Null if the node is not ready. */
    @Nullable
    S step(S before, int portCount, int port, @Nullable M message) {
        begin(portCount);
        S after = message == null ? protocol.act(before, this) : protocol.receive(before, port, message, this);
        if (after == null && (sent > 0 || !draws.isEmpty())) {
            throw instance.broken((message == null ? "act" : "receive") + (sent > 0 ? " sent a message" : " drew")
                    + " and then returned null, in the state " + before
                    + "; null means that nothing happened, so return a state");
        }
        return after;
    }

    private void begin(int portCount) {
        UserCode.noteProgress();
        ports = portCount;
        sent = 0;
        draws.clear();
    }

    int sentCount() {
        return sent;
    }

    int sentPort(int index) {
        return outPorts[index];
    }

    M sentMessage(int index) {
        return Objects.requireNonNull(messages.get(index));
    }

    List<Integer> draws() {
        return List.copyOf(draws);
    }

    @Override
    public int ports() {
        return ports;
    }

    @Override
    public void send(int port, M message) {
        if (port < 0 || port >= ports)
            throw instance.broken(
                    "a node with " + Words.count(ports, "port") + " sent on port " + port + "; ports count from 0");
        if (message == null) throw instance.broken("a node sent null");
        if (sent == outPorts.length) outPorts = Arrays.copyOf(outPorts, 2 * sent);
        if (sent == messages.size()) messages.add(message);
        else messages.set(sent, message);
        outPorts[sent++] = port;
    }

    @Override
    public int draw(int range) {
        if (range < 1) throw instance.broken("a node drew from 1 to " + range);
        return noted(source.draw(range));
    }

    @Override
    public boolean toss(double chance) {
        if (!(chance >= 0 && chance <= 1)) throw instance.broken("a node tossed with the chance " + chance);
        return noted(source.toss(chance) ? 1 : 2) == 1;
    }

    @Override
    public int rank() {
        IntSupplier once = ranks;
        if (once == null) throw instance.broken("a rank can be taken only once, at the start");
        ranks = null;
        return noted(once.getAsInt());
    }

    private int noted(int value) {
        draws.add(value);
        return value;
    }
}
