package treeid.tree;

import java.util.ArrayList;
import java.util.Arrays;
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

/** Collects the rounds of root contention, for each separate part of a bus. */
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

    /** The rounds of one part. A connected bus has one contention at a time. */
    private static final class Log {
        final List<OpenRound> kept = new ArrayList<>();

        @Nullable
        OpenRound current;

        long count;
    }

    private final Engine engine;
    private final Log[] logs;
    private final @Nullable OpenThrow[] waiting;

    RoundRecorder(Engine engine) {
        this.engine = engine;
        logs = new Log[engine.bus().size()];
        waiting = new OpenThrow[logs.length];
        Arrays.fill(logs, new Log());
    }

    /** Begins afresh for the nodes of one part. */
    void restart(List<Integer> part) {
        Log log = new Log();
        part.forEach(node -> logs[node] = log);
    }

    @Override
    public void changed(Snapshot before, Snapshot after) {
        if (after.state() == before.state()) return;
        OpenThrow ended = waiting[after.node()];
        waiting[after.node()] = null;
        if (after.state() == PhyState.R0_RESET_START) {
            logs[after.node()].current = null;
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
        Log log = logs[entry.node()];
        OpenRound round = log.current;
        if (round == null || round.throwsByNode().containsKey(entry.node())) {
            round = new OpenRound(++log.count, new TreeMap<>());
            log.current = round;
            log.kept.add(round);
            if (log.kept.size() > FIRST_KEPT + LAST_KEPT) log.kept.remove(FIRST_KEPT);
        }
        OpenThrow thrown = new OpenThrow(entry);
        if (engine.phy(entry.node()) instanceof StandardPhy phy)
            thrown.waitTime = Optional.of(Time.ofTicks(phy.waitEndTick() - entry.tick()));
        round.throwsByNode().put(entry.node(), thrown);
        waiting[entry.node()] = thrown;
    }

    /** The rounds so far of the part that a node is in. */
    List<ContentionRound> roundsAt(int node) {
        return logs[node].kept.stream().map(this::finished).toList();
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
