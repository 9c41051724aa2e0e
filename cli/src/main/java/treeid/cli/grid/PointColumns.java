package treeid.cli.grid;

import java.util.List;
import java.util.Optional;
import treeid.cli.bus.BusOptions;
import treeid.cli.shell.Fields;
import treeid.cli.shell.Text;
import treeid.contention.grid.Grid;
import treeid.contention.sweep.SweepPoint;
import treeid.phy.Coin;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.ValueRange;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.InForce;
import treeid.phy.bus.Link;
import treeid.phy.bus.NodeAssignment;
import treeid.phy.bus.Setting;

/** The columns that tell the points of a grid apart, and give the settings in force. Scripts depend on them. */
public final class PointColumns {
    private PointColumns() {}

    public static Fields of(SweepPoint point, Grid grid, List<String> runCommand) {
        BusSettings settings = point.settings();
        Bus bus = point.bus();
        boolean cableApplies =
                bus.topology().cables().stream().anyMatch(cable -> cable.delay().isEmpty());
        Optional<Time> longest = bus.cables().stream().map(Link::delay).max(Time::compareTo);
        Fields row = new Fields()
                .put("nodes", bus.size())
                .putAll(columns(settings, List.of(Setting.CLOCKS, Setting.WAITS, Setting.SYNC_TICKS, Setting.BACKOFF)))
                .put("cable_applies", cableApplies)
                .put("longest_cable_m", longest.map(Length::of));
        point.deadline().ifPresent(deadline -> row.put("deadline_ns", deadline));
        row.put("run", Text.command(runCommand));
        for (NodeAssignment node : grid.assignments()) {
            Setting.Value<?> value = node.valueIn(point.topology());
            row.put(node.name(), value.isRange() ? value.text() : cell(value));
        }
        row.putAll(columns(settings, BusOptions.settings(Setting::decidesResults)))
                .put(Setting.P_FAST.column(), InForce.pFast(bus))
                .put("cable_min_m", settings.get(Setting.CABLE).least());
        for (Coin coin : Coin.values()) {
            Optional<ValueRange<Time>> wait = InForce.wait(bus, coin);
            row.put(coin.word() + "_ns", wait.filter(ValueRange::isExact))
                    .put(coin.word() + "_min_ns", wait.map(ValueRange::least))
                    .put(coin.word() + "_max_ns", wait.map(ValueRange::greatest));
        }
        return row;
    }

    private static Fields columns(BusSettings settings, List<Setting<?>> wanted) {
        Fields row = new Fields();
        for (Setting<?> setting : wanted)
            row.put(setting.column(), settings.value(setting).map(PointColumns::cell));
        return row;
    }

    private static Object cell(Setting.Value<?> value) {
        return value.number().isPresent() ? value.number().get() : value.text();
    }
}
