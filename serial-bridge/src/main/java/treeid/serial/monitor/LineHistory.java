package treeid.serial.monitor;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import treeid.phy.Lines;

/** What the ports have heard lately. A PHY may be answering any of it, since its reaction takes time. */
final class LineHistory {
    /** A time in which nothing changed. */
    static final class Stretch {
        final double startTick;
        final Lines heard;
        final int changedPorts;
        double endTick = Double.POSITIVE_INFINITY;

        Stretch(double startTick, Lines heard, int changedPorts) {
            this.startTick = startTick;
            this.heard = heard;
            this.changedPorts = changedPorts;
        }
    }

    private final List<Stretch> stretches = new ArrayList<>();

    LineHistory(Lines heard) {
        stretches.add(new Stretch(Double.NEGATIVE_INFINITY, heard, 0));
    }

    Stretch latest() {
        return stretches.get(stretches.size() - 1);
    }

    void add(double tick, Lines heard) {
        int changed = heard.differing(latest().heard);
        if (changed == 0) return;
        latest().endTick = tick;
        stretches.add(new Stretch(tick, heard, changed));
    }

    void forgetBefore(double tick) {
        stretches.removeIf(stretch -> stretch.endTick <= tick);
    }

    /** Those that last beyond a tick and pass a test, the oldest first. */
    List<Stretch> from(double tick, Predicate<Stretch> test) {
        return stretches.stream()
                .filter(stretch -> stretch.endTick > tick && test.test(stretch))
                .toList();
    }

    /** Since when a condition has held without a break, as far as is remembered. Infinite if it does not hold now. */
    double since(Predicate<Stretch> condition) {
        double since = Double.POSITIVE_INFINITY;
        for (int at = stretches.size() - 1; at >= 0 && condition.test(stretches.get(at)); at--)
            since = stretches.get(at).startTick;
        return since;
    }
}
