package treeid.contention.proof;

import java.util.Arrays;
import java.util.List;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Link;

/**
 * What is explored. With {@link BusSettings.Start#TOGETHER}, the bus's own initiators start at power-up.
 *
 * @param resetEndTicks with any start: when each node's reset ends, or empty if the adversary chooses
 */
record ProofSetup(Bus bus, BusSettings.Start start, PhySource phys, TickGrid grid, List<Integer> resetEndTicks) {
    ProofSetup(Bus bus, BusSettings.Start start, PhySource phys) {
        this(bus, start, phys, new TickGrid(bus), List.of());
    }

    int longestSpreadTicks() {
        return Arrays.stream(resetSpreadTicks())
                .flatMapToInt(Arrays::stream)
                .max()
                .orElseThrow();
    }

    /** For each pair of nodes, the most ticks that a reset takes from the first to the second. */
    int[][] resetSpreadTicks() {
        int size = bus.size();
        int[][] ticks = new int[size][size];
        for (int node = 0; node < size; node++) {
            Arrays.fill(ticks[node], Integer.MAX_VALUE / 2);
            ticks[node][node] = 0;
            for (Link link : bus.links(node))
                ticks[node][link.peer()] = Math.min(
                        ticks[node][link.peer()], grid.possibleLatency(link).max());
        }
        for (int via = 0; via < size; via++) {
            for (int[] from : ticks) {
                for (int to = 0; to < size; to++) from[to] = Math.min(from[to], from[via] + ticks[via][to]);
            }
        }
        return ticks;
    }
}
