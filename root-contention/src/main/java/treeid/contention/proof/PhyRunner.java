package treeid.contention.proof;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import treeid.phy.Coin;
import treeid.phy.Explorable;
import treeid.phy.FixedDraws;
import treeid.phy.Lines;
import treeid.phy.ManualPorts;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.PortRole;
import treeid.phy.PortSets;
import treeid.phy.TrialDraws;
import treeid.phy.bus.NodeSettings;
import treeid.support.InputException;
import treeid.tree.Backoff;

/** Runs one node's real PHY, an edge at a time, from any {@link PhyImage}. It holds none of the PHY's rules. */
final class PhyRunner {
    /** Where an image is unpacked. Any tick would do that leaves room before it. */
    private static final long BASE_TICK = 1L << 32;

    /** An edge needs a throw that has not been given. */
    private static final class NeedsThrow extends RuntimeException {
        NeedsThrow() {
            super(null, null, false, false);
        }
    }

    /** What a back-off rule answers. */
    record Throw(Coin coin, int waitTicks, int nextMemory) {}

    private record Edge(
            PhyImage from,
            Lines heard,
            boolean late,
            @Nullable Throw thrown) {}

    private record Swap(PhyImage from, int one, int other) {}

    private final class GivenBackoff implements Backoff {
        @Override
        public void powerUp(long coinSeed) {}

        @Override
        public Coin toss() {
            if (given == null) throw new NeedsThrow();
            if (taken != null)
                throw new InputException(
                        "the PHY of " + node.name() + " throws twice in one edge, which cannot be analysed");
            taken = given;
            return given.coin();
        }

        @Override
        public int waitTicks(Coin coin, int fastTicks, int slowTicks) {
            return Objects.requireNonNull(taken).waitTicks();
        }
    }

    private final NodeSettings node;

    private final int connected;
    private final TickGrid grid;
    private final Set<Reduction> reductions;
    private final Explorable phy;
    private final ManualPorts ports = new ManualPorts(0);
    private final Map<PhyImage, PhyImage> images = new HashMap<>();
    private final Map<Edge, PhyImage> edges = new HashMap<>();
    private final Map<Swap, Optional<PhyImage>> swaps = new HashMap<>();
    private @Nullable Throw given;
    private @Nullable Throw taken;

    PhyRunner(ProofSetup setup, int index, Set<Reduction> reductions) {
        node = setup.bus().nodes().get(index);
        connected = setup.bus().links(index).stream()
                .mapToInt(link -> 1 << link.port())
                .sum();
        grid = setup.grid();
        this.reductions = reductions;
        phy = setup.phys().create(node, new GivenBackoff());
        phy.powerUp(draws(false));
    }

    /** The waits come from each throw, so these only keep the packed state the same. */
    private TrialDraws draws(boolean initiator) {
        return new FixedDraws(node.fastRange().min(), node.slowRange().min(), 0, initiator);
    }

    int connected() {
        return connected;
    }

    /** After the edge at tick 0. */
    PhyImage poweredUp(boolean initiator) {
        phy.powerUp(draws(initiator));
        ports.set(connected, Lines.IDLE, Lines.IDLE);
        long wakeTick = run(0, null);
        return kept(image(0, wakeTick, 0, null));
    }

    /**
     * After the next edge; empty if the PHY asks its back-off rule, and no throw is given.
     *
     * @param late whether the node's clock loses this tick, so that a timer that runs on is no nearer its end
     */
    Optional<PhyImage> step(PhyImage from, Lines heard, boolean late, @Nullable Throw thrown) {
        return unlessNeedsThrow(() -> edges.computeIfAbsent(new Edge(from, heard, late, thrown), this::stepped));
    }

    /** Whether the next edge needs no throw, and gives a certain image. */
    boolean leadsTo(PhyImage from, Lines heard, PhyImage to) {
        return step(from, heard, false, null).equals(Optional.of(to));
    }

    private static Optional<PhyImage> unlessNeedsThrow(Supplier<PhyImage> edge) {
        try {
            return Optional.of(edge.get());
        } catch (NeedsThrow e) {
            return Optional.empty();
        }
    }

    /** Many states share one image. */
    private PhyImage kept(PhyImage image) {
        return images.computeIfAbsent(image, same -> same);
    }

    /** All that the PHY has been in. */
    Stream<PhyImage> images() {
        return images.keySet().stream();
    }

    /** The promise to treat its ports alike also vouches that nothing but its node's settings shapes the PHY. */
    boolean treatsPortsAlike() {
        int port = Integer.numberOfTrailingZeros(connected);
        return swapped(poweredUp(true), port, port) != null;
    }

    private PhyImage stepped(Edge edge) {
        PhyImage from = edge.from();
        unpack(from);
        ports.set(connected, from.drives(), edge.heard());
        long wakeTick = run(BASE_TICK + 1, edge.thrown());
        boolean sameTimer = wakeTick == BASE_TICK + from.wakeTicks() && phy.state() == from.state();
        boolean stands = (from.frozen() || edge.late()) && sameTimer;
        int memory = taken == null ? from.memory() : taken.nextMemory();
        PhyImage image = image(stands ? BASE_TICK : BASE_TICK + 1, wakeTick, memory, from);
        return kept(stands && edge.late() ? image.withSlack(from.slackTicks() - 1) : image);
    }

    private long run(long tick, @Nullable Throw thrown) {
        given = thrown;
        taken = null;
        long wakeTick = phy.step(tick, ports);
        if (wakeTick <= tick)
            throw new InputException("the PHY of " + node.name() + " asks to run at a tick that has passed");
        return wakeTick;
    }

    /** After edges at which nothing happens. */
    PhyImage aged(PhyImage from, int ticks) {
        if (!from.counting() || ticks == 0) return from;
        List<Long> words = pack(unpack(from), BASE_TICK + ticks);
        int wakeTicks = from.wakeTicks() - ticks;
        return kept(
                new PhyImage(words, from.memory(), from.drives(), wakeTicks, from.slackTicks(), false, from.shown()));
    }

    /** After the edge at which its timer ends, frozen or not; empty if that needs a throw. */
    Optional<PhyImage> expired(PhyImage from, Lines heard) {
        unpack(from);
        ports.set(connected, from.drives(), heard);
        long tick = BASE_TICK + from.wakeTicks();
        return unlessNeedsThrow(() -> kept(image(tick, run(tick, null), from.memory(), null)));
    }

    /** Null if the PHY tells its ports apart. */
    @Nullable
    PhyImage swapped(PhyImage from, int one, int other) {
        return swaps.computeIfAbsent(new Swap(from, one, other), this::withPortsSwapped)
                .orElse(null);
    }

    private Optional<PhyImage> withPortsSwapped(Swap swap) {
        PhyImage from = swap.from();
        if (!unpack(from).swapPorts(swap.one(), swap.other())) return Optional.empty();
        Lines drives = from.drives().swapped(swap.one(), swap.other());
        List<Long> words = pack(phy, BASE_TICK);
        PhyImage.Shown shown = shown(from.shown().awaitsOnlyStateTimeout());
        return Optional.of(kept(
                new PhyImage(words, from.memory(), drives, from.wakeTicks(), from.slackTicks(), from.frozen(), shown)));
    }

    private PhyImage.Shown shown(boolean atRest) {
        return new PhyImage.Shown(
                phy.state(), having(PortRole.CHILD), having(PortRole.PARENT), phy.loop(), phy.lastCoin(), atRest);
    }

    boolean ignoresItsLines(PhyImage image) {
        return unpack(image).sensitivity() == Phy.Sensitivity.NONE;
    }

    private Explorable unpack(PhyImage image) {
        phy.unpack(BASE_TICK, image.words().iterator()::next);
        return phy;
    }

    private static List<Long> pack(Explorable phy, long tick) {
        List<Long> words = new ArrayList<>();
        phy.pack(tick, words::add);
        return words;
    }

    private PhyImage image(long tick, long wakeTick, int memory, @Nullable PhyImage before) {
        phy.forgetUnused();
        PhyState state = phy.state();
        int wakeTicks = wakeTick == Phy.NEVER ? 0 : (int) Math.min(Integer.MAX_VALUE, wakeTick - tick);
        boolean atRest = wakeTicks > 0 && phy.awaitsOnlyStateTimeout();
        boolean mayFreeze = atRest || (state != PhyState.R0_RESET_START && state != PhyState.T3_ROOT_CONTENTION);
        Reduction freezing = atRest ? Reduction.STATE_TIMEOUTS : Reduction.LONG_TIMERS;
        boolean frozen = wakeTicks > TickGrid.SHORT_TICKS && mayFreeze && reductions.contains(freezing);
        // A timer that runs on keeps what its clock may have lost so far, also across a step that hides it.
        boolean sameState = before != null && before.state() == state;
        boolean runsOn =
                sameState && before != null && before.counting() && Math.abs(before.wakeTicks() - wakeTicks) <= 1;
        int kept = sameState && before != null ? before.slackTicks() : 0;
        int slack = frozen || wakeTicks == 0 ? 0 : runsOn ? kept : Math.max(kept, grid.stretch(wakeTicks));
        Lines drives = Lines.of(connected, ports::driven);
        return new PhyImage(pack(phy, tick), memory, drives, wakeTicks, slack, frozen, shown(atRest));
    }

    private int having(PortRole role) {
        return PortSets.where(connected, port -> phy.role(port) == role);
    }
}
