package treeid.contention.sweep;

import java.util.List;
import java.util.stream.IntStream;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Node;
import treeid.phy.bus.Topology;
import treeid.phy.bus.internal.Attribute;
import treeid.phy.bus.internal.Attributes;
import treeid.tree.internal.source.BusSource;

/** Says which points can be run together: those that differ only in the chances of their coins. */
final class SharedTrials {
    /** More would save few steps, and each point's sums take tens of kilobytes in every chunk under way. */
    static final int MOST_POINTS = 128;

    private SharedTrials() {}

    /** Rows must come point by point, users' code may not repeat itself, and the every-tick engine is there to take no short cuts. */
    static boolean possible(Task task) {
        SweepPoint point = task.point();
        return task.sweep().standard()
                && !task.sweep().keepsRows()
                && point.settings().stepping() == BusSettings.Stepping.SKIPPING
                && BusSource.ruleFiles(point.topology(), point.settings()).isEmpty();
    }

    static boolean between(Task one, Task other) {
        return one.sweep().equals(other.sweep())
                && one.tilted() == other.tilted()
                && alike(one.point().settings(), other.point().settings(), Attributes.OF_BUS)
                && alike(one.point().topology(), other.point().topology());
    }

    private static boolean alike(Topology one, Topology other) {
        if (one.equals(other)) return true;
        if (one.isAnyTree() != other.isAnyTree()
                || one.nodes().size() != other.nodes().size()
                || !one.cables().equals(other.cables())) return false;
        return IntStream.range(0, one.nodes().size()).allMatch(index -> {
            Node node = one.nodes().get(index);
            Node twin = other.nodes().get(index);
            return node.name().equals(twin.name()) && alike(node, twin, Attributes.OF_NODES);
        });
    }

    private static <T, B> boolean alike(T one, T other, List<Attribute<T, B>> table) {
        return one.equals(other)
                || table.stream()
                        .allMatch(attribute -> attribute.name().equals("p_fast")
                                || attribute.stated(one).equals(attribute.stated(other)));
    }
}
