package treeid.tree;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import treeid.phy.Coin;
import treeid.phy.PhyState;
import treeid.phy.Time;
import treeid.phy.engine.BusListener;
import treeid.phy.engine.Engine;
import treeid.phy.engine.Snapshot;

/** Collects the rounds of root contention in one connected part of a bus, which has one contention at a time. */
final class RoundRecorder implements BusListener {
    /** Contention that never settles has no end of rounds, so only the first and the last are kept. */
    static final int FIRST_KEPT = 20_000;

    static final int LAST_KEPT = 3;

    /** One node's throw, while its outcome is not yet known. */
    private static final class OpenThrow {
        final long entryTick;
        Optional<Coin> coin;
        Optional<Time> waitTime = Optional.empty();

        @Nullable
        PhyState next;

        OpenThrow(Snapshot entry) {
            entryTick = entry.tick();
            coin = entry.lastCoin();
        }
    }

    private record OpenRound(long number, SortedMap<Integer, OpenThrow> throwsByNode) {}

    private final Engine engine;
    private final List<OpenRound> kept = new ArrayList<>();
    private final Map<Integer, OpenThrow> waiting = new HashMap<>();
    private @Nullable OpenRound current;
    private long count;

    RoundRecorder(Engine engine) {
        this.engine = engine;
    }

    @Override
    public void changed(Snapshot before, Snapshot after) {
        if (after.state() == before.state()) return;
        OpenThrow ended = waiting.remove(after.node());
        if (after.state() == PhyState.R0_RESET_START) {
            current = null;
        } else if (after.state() == PhyState.T3_ROOT_CONTENTION) {
            begin(after);
        } else if (ended != null) {
            ended.next = after.state();
            // The coin of a rig that reports none shows only in its wait.
            if (ended.coin.isEmpty()) ended.coin = after.lastCoin();
            if (ended.waitTime.isEmpty()) ended.waitTime = Optional.of(Time.ofTicks(after.tick() - ended.entryTick));
        }
    }

    private void begin(Snapshot entry) {
        if (current == null || current.throwsByNode().containsKey(entry.node())) {
            current = new OpenRound(++count, new TreeMap<>());
            kept.add(current);
            if (kept.size() > FIRST_KEPT + LAST_KEPT) kept.remove(FIRST_KEPT);
        }
        OpenThrow thrown = new OpenThrow(entry);
        if (engine.phy(entry.node()) instanceof StandardPhy phy)
            thrown.waitTime = Optional.of(Time.ofTicks(phy.waitEndTick() - entry.tick()));
        current.throwsByNode().put(entry.node(), thrown);
        waiting.put(entry.node(), thrown);
    }

    List<ContentionRound> roundsSoFar() {
        return kept.stream().map(this::finished).toList();
    }

    private ContentionRound finished(OpenRound round) {
        List<ContentionRound.Throw> throwsMade = new ArrayList<>();
        int askedAgain = 0;
        boolean claimed = false;
        for (Map.Entry<Integer, OpenThrow> entry : round.throwsByNode().entrySet()) {
            OpenThrow thrown = entry.getValue();
            throwsMade.add(new ContentionRound.Throw(engine.bus().name(entry.getKey()), thrown.coin, thrown.waitTime));
            if (thrown.next == PhyState.T2_PARENT_HANDSHAKE) askedAgain++;
            claimed |= thrown.next == PhyState.T1_CHILD_HANDSHAKE;
        }
        ContentionRound.Ending ending = claimed
                ? ContentionRound.Ending.ROOT_CLAIMED
                : askedAgain > 1 ? ContentionRound.Ending.TIE : ContentionRound.Ending.OPEN;
        return new ContentionRound(round.number(), List.copyOf(throwsMade), ending);
    }
}
