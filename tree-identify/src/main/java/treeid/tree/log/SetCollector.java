package treeid.tree.log;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import treeid.phy.internal.Words;

/** Gathers each controller's packets into sets, and gives the sets out in the order in which they began. */
final class SetCollector {
    private static final int MOST_WAITING = 256;
    private static final int MOST_CONTROLLERS = 64;
    private static final int MOST_ERRORS = 40;

    private static final class Controller {
        final ResetStormDetector storm = new ResetStormDetector();

        @Nullable
        OpenSet set;

        int announced;
        int generation = -1;

        void close() {
            if (set != null) set.closed = true;
            set = null;
            announced = 0;
        }
    }

    private final Map<String, Controller> controllers = new LinkedHashMap<>();
    private final Deque<OpenSet> waiting = new ArrayDeque<>();
    private final Map<String, DriverError> errors = new LinkedHashMap<>();
    private final List<String> warnings = new ArrayList<>();
    private long resets;
    private long unlistedErrors;
    private boolean recognised;

    void accept(LogEntry message, Origin origin) {
        recognised = true;
        Controller controller = controller(origin.controller());
        if (message instanceof LogEntry.Packet packet) {
            add(packet, controller, origin);
        } else if (message instanceof LogEntry.Generation generation) {
            if (generation.number() != controller.generation) controller.close();
            controller.generation = generation.number();
        } else {
            controller.close();
            if (message instanceof LogEntry.Start start) controller.announced = start.quadlets();
        }
    }

    private void add(LogEntry.Packet packet, Controller controller, Origin origin) {
        OpenSet set = controller.set;
        if (set != null && (set.closed || set.endsBefore(packet.quadlet()))) {
            controller.close();
            set = null;
        }
        if (set == null) {
            set = new OpenSet(origin, controller.announced);
            controller.set = set;
            waiting.add(set);
        }
        set.add(packet);
    }

    private Controller controller(String name) {
        if (controllers.size() == MOST_CONTROLLERS && !controllers.containsKey(name))
            requireNonNull(controllers.remove(controllers.keySet().iterator().next()))
                    .close();
        return controllers.computeIfAbsent(name, unused -> new Controller());
    }

    void complain(String text, LogEntry.Complaint complaint, Origin origin) {
        recognised = true;
        if (complaint.endsSet()) {
            // The core of either stack may not say which controller it means.
            if (origin.controller().isEmpty() && controllers.size() == 1)
                controllers.values().forEach(Controller::close);
            else controller(origin.controller()).close();
        }
        DriverError first = errors.getOrDefault(text, new DriverError(text, origin.line(), 0, complaint.explanation()));
        if (first.count() == 0 && errors.size() == MOST_ERRORS) unlistedErrors++;
        else errors.put(text, new DriverError(text, first.line(), first.count() + 1, first.explanation()));
    }

    /** The source is quiet, so a set that makes a tree will get no more packets. */
    void pause() {
        for (OpenSet set : waiting) set.closed = set.closed || set.isWhole();
    }

    void end() {
        waiting.removeIf(set -> {
            boolean cutOff = !set.closed
                    && set.damage.isEmpty()
                    && TreeBuilder.of(set.quadlets).onlyUnfinished()
                    && !set.isWhole();
            if (cutOff)
                warnings.add("the set at line " + set.origin.line()
                        + " is cut off by the end of the log, before the root's packet, and is left out: "
                        + String.join(" ", Quadlets.hex(set.quadlets)));
            set.closed = true;
            return cutOff;
        });
        if (unlistedErrors > 0)
            warnings.add(Words.count(unlistedErrors, "more error line") + " of the drivers: not listed");
    }

    Optional<Reset> poll() {
        OpenSet set = waiting.peek();
        if (set == null || (!set.closed && waiting.size() <= MOST_WAITING)) return Optional.empty();
        waiting.remove();
        set.closed = true;
        Controller controller = controllers.get(set.origin.controller());
        Optional<String> storm =
                controller == null ? Optional.empty() : controller.storm.add(set.origin.seconds(), set.quadlets);
        return Optional.of(SelfIdChecks.of(++resets, set, storm));
    }

    boolean recognised() {
        return recognised;
    }

    List<DriverError> errors() {
        return List.copyOf(errors.values());
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }
}
