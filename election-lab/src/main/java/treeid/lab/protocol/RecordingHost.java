package treeid.lab.protocol;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntSupplier;
import treeid.lab.internal.RandomSource;

/** A host that only collects what one step sends and draws. */
final class RecordingHost<M> implements Host<M> {
    record Sent<M>(int port, M message) {}

    final List<Sent<M>> sent = new ArrayList<>(2);
    final List<Integer> draws = new ArrayList<>(0);
    private final int ports;
    private final RandomSource source;
    private final IntSupplier ranks;

    RecordingHost(int ports, RandomSource source, IntSupplier ranks) {
        this.ports = ports;
        this.source = source;
        this.ranks = ranks;
    }

    RecordingHost(int ports, RandomSource source) {
        this(ports, source, () -> {
            throw new IllegalStateException("a rank can be taken only at the start");
        });
    }

    @Override
    public int ports() {
        return ports;
    }

    @Override
    public void send(int port, M message) {
        sent.add(new Sent<>(Objects.checkIndex(port, ports), message));
    }

    @Override
    public int draw(int range) {
        return noted(source.draw(range));
    }

    @Override
    public boolean toss(double chance) {
        return noted(source.toss(chance) ? 1 : 2) == 1;
    }

    @Override
    public int rank() {
        return noted(ranks.getAsInt());
    }

    private int noted(int value) {
        draws.add(value);
        return value;
    }
}
