package treeid.contention.proof;

import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * MAX_ARB_STATE_TIME, which stands still in the model. A node that reaches it resets the bus, and all begins again.
 *
 * @param ticks no node reaches it sooner after the bus's first entry to T0
 * @param restartTicks the most from then until some node enters T0 again
 * @param startsAfresh asks the PHYs whether that is just another start
 */
record StateTimeout(int ticks, int restartTicks, BooleanSupplier startsAfresh) {
    /** Empty if no node runs it. */
    static Optional<StateTimeout> of(ProofSetup setup, List<NodeRules> nodes) {
        int ticks = ticksOf(nodes);
        if (ticks == Integer.MAX_VALUE) return Optional.empty();
        int resetTicks = nodes.get(0).runner.poweredUp(true).wakeTicks();
        int restartTicks =
                resetTicks + setup.grid().stretch(resetTicks) + 2 * setup.grid().longestSpreadTicks() + 2;
        BooleanSupplier startsAfresh = () -> nodes.stream().allMatch(ResetEnds::startsAfresh);
        return Optional.of(new StateTimeout(ticks, restartTicks, startsAfresh));
    }

    static int ticksOf(List<NodeRules> nodes) {
        Stream<PhyImage> images = nodes.stream().flatMap(node -> node.runner.images());
        Stream<PhyImage> waiting = images.filter(image -> image.frozen() && !image.busy());
        return waiting.mapToInt(PhyImage::wakeTicks).min().orElse(Integer.MAX_VALUE);
    }
}
