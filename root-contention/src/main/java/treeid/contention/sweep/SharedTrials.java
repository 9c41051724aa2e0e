package treeid.contention.sweep;

import java.util.stream.IntStream;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Node;
import treeid.phy.bus.Setting;
import treeid.phy.bus.SettingHolder;
import treeid.phy.bus.Topology;

/** Says which points can be run together: those that differ only in their deadlines, or also in the chances of their coins. */
final class SharedTrials {
    /** More would save few steps, and each point's sums take tens of kilobytes in every chunk under way. */
    static final int MOST_POINTS = 128;

    private SharedTrials() {}

    /** Rows must come point by point, users' code may not repeat itself, software cannot be saved, and the every-tick engine is there to take no short cuts. */
    static boolean canFork(Task task) {
        SweepPoint point = task.point();
        return task.sweep().standard()
                && !task.sweep().keepsRows()
                && !point.topology().hasLaterEvents()
                && point.settings().get(Setting.ENGINE) == BusSettings.Stepping.SKIPPING
                && point.topology().ruleFiles(point.settings()).isEmpty();
    }

    static boolean between(Task one, Task other, boolean canFork) {
        if (!one.sweep().equals(other.sweep()) || one.tilted() != other.tilted()) return false;
        if (!canFork) return sameRuns(one, other);
        return alike(one.point().settings(), other.point().settings())
                && alike(one.point().topology(), other.point().topology());
    }

    /** Whether two tasks that are run together differ only in their deadlines. A tilt suits one deadline alone. */
    static boolean sameRuns(Task one, Task other) {
        SweepPoint point = one.point();
        SweepPoint twin = other.point();
        if (one.tilted() || point.deadline().equals(twin.deadline())) return false;
        return point.topology().equals(twin.topology())
                && point.settings().stated().equals(twin.settings().stated());
    }

    private static boolean alike(Topology one, Topology other) {
        if (one.equals(other)) return true;
        if (one.isAnyTree() != other.isAnyTree()
                || one.nodes().size() != other.nodes().size()
                || !one.cables().equals(other.cables())) return false;
        return IntStream.range(0, one.nodes().size()).allMatch(index -> {
            Node node = one.nodes().get(index);
            Node twin = other.nodes().get(index);
            return node.name().equals(twin.name()) && alike(node, twin);
        });
    }

    private static boolean alike(SettingHolder<?> one, SettingHolder<?> other) {
        if (one.equals(other)) return true;
        return one.without(Setting.P_FAST)
                .stated()
                .equals(other.without(Setting.P_FAST).stated());
    }
}
