package treeid.contention.proof;

import java.util.List;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;

/**
 * What is explored. With {@link BusSettings.Start#TOGETHER}, the bus's own initiators start at power-up.
 *
 * @param resetEndTicks with any start: when each node's reset ends, or empty if the adversary chooses
 */
record ProofSetup(Bus bus, BusSettings.Start start, PhySource phys, TickGrid grid, List<Integer> resetEndTicks) {
    ProofSetup(Bus bus, BusSettings.Start start, PhySource phys) {
        this(bus, start, phys, new TickGrid(bus), List.of());
    }
}
