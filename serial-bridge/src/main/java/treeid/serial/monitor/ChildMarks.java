package treeid.serial.monitor;

import java.util.HashMap;
import java.util.Map;
import treeid.phy.Lines;
import treeid.phy.PortSets;
import treeid.phy.Rx;
import treeid.serial.monitor.LineHistory.Stretch;

/** The ports that a PHY in T0 may have marked as children, and those that it must have. They differ after a brief notify. */
final class ChildMarks {
    private final Map<Integer, Double> possibleSince = new HashMap<>();
    private final Map<Integer, Double> certainSince = new HashMap<>();

    static int asking(Stretch stretch) {
        return Lines.IDLE.sensing(Rx.PARENT_NOTIFY, stretch.heard);
    }

    void mayMark(int ports, double tick) {
        PortSets.each(ports).forEach(port -> possibleSince.merge(port, tick, Math::min));
    }

    void mustMark(int port, double tick) {
        certainSince.putIfAbsent(port, tick);
    }

    void doubtAll() {
        certainSince.clear();
    }

    int possible(Stretch stretch) {
        return by(possibleSince, stretch) | asking(stretch);
    }

    int certain(Stretch stretch) {
        return by(certainSince, stretch) | asking(stretch);
    }

    private static int by(Map<Integer, Double> since, Stretch stretch) {
        int ports = 0;
        for (Map.Entry<Integer, Double> mark : since.entrySet()) {
            if (mark.getValue() <= stretch.startTick) ports |= 1 << mark.getKey();
        }
        return ports;
    }
}
