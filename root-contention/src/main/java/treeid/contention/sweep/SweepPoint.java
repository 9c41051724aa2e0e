package treeid.contention.sweep;

import java.util.Optional;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Topology;

/**
 * One row of a sweep: a topology with a complete set of settings, under a name for reports.
 *
 * @param deadline asks for the chance that an election takes longer, or fails. Neighbours that differ only in it share their trials.
 */
public record SweepPoint(String label, Topology topology, BusSettings settings, Optional<Time> deadline) {
    public SweepPoint(String label, Topology topology, BusSettings settings) {
        this(label, topology, settings, Optional.empty());
    }

    public SweepPoint withPFast(double pFast) {
        return new SweepPoint(label, topology, settings.with(Setting.P_FAST, pFast), deadline);
    }

    public SweepPoint withDeadline(Time time) {
        return new SweepPoint(label, topology, settings, Optional.of(time));
    }

    public Bus bus() {
        return Bus.of(topology, settings);
    }
}
