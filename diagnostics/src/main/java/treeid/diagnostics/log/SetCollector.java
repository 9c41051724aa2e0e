package treeid.diagnostics.log;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import treeid.diagnostics.log.LogEntry.Boundary;
import treeid.diagnostics.log.LogEvent.Note;

/** Gathers each controller's packets into sets, and has sets and messages weighed in the order in which they began. */
final class SetCollector {
    private static final int MOST_WAITING = 256;
    private static final int MOST_CONTROLLERS = 64;
    private static final Pattern ALARMING = Pattern.compile(
            "(?i)err(?:ors?)?\\b|fail|fault\\b|tim(?:e|ed|ing)[ -]?out|giving up|unable|can(?:no|')t|could(?: not|n't)|invalid|\\bbad\\b|fatal|lost|stopped"
                    + "|removing|abort|reject|refus|corrupt|died|dead|wrong|mismatch|inconsisten|unexpected|spurious|unhandled|o(?:ver|ut of )(?:run|flow|memory)|underrun|exhausted|too many|no (?:ack|free|memory|response)|not (?:valid|respond|ready)");

    private static final class Controller {
        private @Nullable OpenSet set;
        private LogEntry.@Nullable Generation generation;
        private Boundary announced = Boundary.PLAIN;

        void close() {
            if (set != null) set.closed = true;
            set = null;
            announced = Boundary.PLAIN;
        }
    }

    final LineTally errors = new LineTally("error line");
    final LineTally messages = new LineTally("message");
    final LineTally unknown = new LineTally("unknown line");

    private final Map<String, Controller> controllers = new LinkedHashMap<>();
    private final Deque<LogEvent> waiting = new ArrayDeque<>();
    private final List<String> warnings = new ArrayList<>();
    private final Cards cards;
    private boolean recognised;

    SetCollector(Cards cards) {
        this.cards = cards;
    }

    /** The text and the kind are those of a {@link Note}, and matter only for a message. */
    void accept(LogEntry entry, String text, String kind, Place place) {
        recognised = true;
        if (entry instanceof DriverMessage message) {
            if (message.endsSet()) endSet(place.controller());
            waiting.add(new Note(message, text, kind, place));
        } else if (entry instanceof LogEntry.Boot) {
            controllers.values().forEach(Controller::close);
        } else if (entry instanceof LogEntry.Card card) {
            cards.alias(card.tracedAs(), place.controller());
        } else if (entry instanceof LogEntry.Packet packet) {
            add(packet, controller(place.controller()), place);
        } else if (entry instanceof LogEntry.Generation generation) {
            begin(generation, controller(place.controller()));
        } else if (entry instanceof Boundary boundary) {
            Controller controller = controller(place.controller());
            controller.close();
            controller.announced = boundary;
        }
    }

    /** Of the trace events that show one set, the last counts: the driver may have mended what it received. */
    private void begin(LogEntry.Generation generation, Controller controller) {
        LogEntry.Generation last = controller.generation;
        controller.generation = generation;
        if (generation.equals(last) && generation.stage() == LogEntry.Stage.NODE_BY_NODE) return;
        boolean again = last != null
                && last.number() == generation.number()
                && last.stage().compareTo(generation.stage()) < 0;
        int host = controller.announced.host();
        if (again && controller.set != null) waiting.removeLastOccurrence(controller.set);
        controller.close();
        if (again) controller.announced = new Boundary(0, host, false);
    }

    private void add(LogEntry.Packet packet, Controller controller, Place place) {
        OpenSet set = controller.set;
        if (set != null && (set.closed || (!set.listedWhole && set.endsBefore(packet.quadlet())))) {
            controller.close();
            set = null;
        }
        if (set == null) {
            boolean whole =
                    controller.generation != null && controller.generation.stage() != LogEntry.Stage.NODE_BY_NODE;
            set = new OpenSet(place, controller.announced, whole);
            controller.set = set;
            waiting.add(set);
        }
        set.add(packet);
    }

    private Controller controller(String name) {
        if (controllers.size() == MOST_CONTROLLERS && !controllers.containsKey(name))
            Objects.requireNonNull(
                            controllers.remove(controllers.keySet().iterator().next()))
                    .close();
        return controllers.computeIfAbsent(name, unused -> new Controller());
    }

    private void endSet(String name) {
        // The core of either stack may not say which controller it means.
        if (name.isEmpty() && controllers.size() == 1) controllers.values().forEach(Controller::close);
        else controller(name).close();
    }

    void unknown(String text, Place place, boolean fromDriver) {
        unknown.add(text, place.line(), "");
        recognised |= fromDriver;
        // Another program's line does not make a log, but it may spoil a good one.
        if (!recognised) return;
        if (ALARMING.matcher(text).find())
            waiting.add(new Note(Symptom.DOUBT.saying("this looks like an error, which treeid does not know"), place));
        else if (fromDriver) waiting.add(new Note(DriverMessage.ROUTINE, place));
    }

    /** The source is quiet, so a set that makes a tree will get no more packets. */
    void pause() {
        for (LogEvent event : waiting) {
            if (event instanceof OpenSet set) set.closed = set.closed || set.isWhole();
        }
    }

    void end(LogTime moment) {
        for (int left = waiting.size(); left > 0; left--) {
            LogEvent event = waiting.remove();
            waiting.add(event instanceof OpenSet set ? finished(set) : event);
        }
        waiting.add(new LogEvent.End(moment));
    }

    private LogEvent finished(OpenSet set) {
        boolean leftOpen = !set.closed && !set.listedWhole && set.damage.isEmpty();
        boolean cutOff = leftOpen && new TreeBuilder(set.quadlets).onlyUnfinished() && !set.isWhole();
        set.closed = true;
        if (!cutOff) return set;
        warnings.add("the set at line " + set.place.line()
                + " is cut off by the end of the log, before the root's packet, and is left out: "
                + String.join(" ", Quadlets.hex(set.quadlets)));
        return new Note(Symptom.DOUBT.saying("the log ends in the middle of this set of self-IDs"), set.place);
    }

    Optional<Reset> poll() {
        while (!waiting.isEmpty()) {
            if (waiting.peek() instanceof OpenSet set) {
                if (!set.closed && waiting.size() <= MOST_WAITING) break;
                set.closed = true;
            }
            LogEvent event = waiting.remove();
            Optional<Reset> reset = cards.weigh(event);
            if (event instanceof Note note) list(note);
            if (reset.isPresent()) return reset;
        }
        return Optional.empty();
    }

    /** Only the cards' histories tell whether a device that was made is a card. */
    private void list(Note note) {
        DriverMessage message = note.message();
        if (message.explanation().isEmpty() || note.text().isEmpty()) return;
        boolean isCard = message.sign() == Symptom.DEVICE_MADE && cards.isHost(note);
        String explanation = isCard ? message.device() + LinuxMessages.IS_THE_CARD : message.explanation();
        LineTally tally = message.sign().isError ? errors : messages;
        tally.add(note.text(), note.place().line(), explanation);
    }

    boolean recognised() {
        return recognised;
    }

    List<String> warnings() {
        List<String> all = new ArrayList<>(warnings);
        for (LineTally tally : List.of(errors, messages, unknown))
            tally.warning().ifPresent(all::add);
        return all;
    }
}
