package treeid.cli.lab;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import treeid.cli.shell.Fields;
import treeid.cli.shell.Style;
import treeid.cli.shell.Terminal;
import treeid.cli.shell.Text;
import treeid.lab.Event;
import treeid.lab.experiment.ToldRun;
import treeid.support.Lists;

/** Tells a run, a numbered sentence for each step. */
final class StepNarrator {
    static final String LOOP = "From here the steps repeat for ever, perhaps at other nodes in turn:";
    private static final int STATE_COLUMN = 72;

    private final Terminal terminal;
    private final Map<Integer, String> states = new HashMap<>();
    private long steps;

    StepNarrator(Terminal terminal) {
        this.terminal = terminal;
    }

    static void tell(ToldRun told, Terminal terminal) {
        StepNarrator narrator = new StepNarrator(terminal);
        for (Event event : told.events()) {
            if (narrator.steps == told.loopsFrom().orElse(-1)) terminal.line(Style.CAUTION, LOOP);
            narrator.tell(event);
        }
    }

    /** A node's state is shown only where it changes. */
    void tell(Event event) {
        String line = Text.rightAligned(String.valueOf(++steps), 4) + ". " + sentence(event);
        if (!event.state().equals(states.put(event.node(), event.state())))
            line = Text.padded(line, STATE_COLUMN) + "  " + state(event);
        terminal.line(line);
    }

    static String sentence(Event event) {
        List<String> deeds = new ArrayList<>();
        deeds.add(event.received()
                .map(letter -> "gets " + plain(letter.text()) + " from node " + letter.peer())
                .orElse(event.cause()));
        List<String> draws = event.draws().stream().map(String::valueOf).toList();
        if (!draws.isEmpty()) deeds.add("draws " + String.join(" then ", draws));
        Lists.grouped(event.sent(), Event.Letter::text).forEach((text, letters) -> {
            List<String> peers = new ArrayList<>();
            Lists.grouped(letters, Event.Letter::peer)
                    .forEach((peer, copies) -> peers.add(peer + times(copies.size())));
            deeds.add("sends " + plain(text) + (peers.size() == 1 ? " to node " : " to nodes ") + joined(peers));
        });
        event.news().ifPresent(change -> deeds.add(change.words()));
        return "node " + event.node() + " " + joined(deeds);
    }

    private static String times(int copies) {
        return copies == 1 ? "" : copies == 2 ? " twice" : " " + copies + " times";
    }

    static String state(Event event) {
        return plain(event.state().replaceFirst("^State(?=\\[)", ""));
    }

    /** Shortens a record's own text: a flag is named if it is set, and left out if not. */
    static String plain(String text) {
        return text.replaceAll(", \\w+=false\\b", "").replaceAll("=true\\b", "").replace("[]", "");
    }

    private static String joined(List<String> items) {
        int last = items.size() - 1;
        return last == 0 ? items.get(0) : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }

    static Fields fields(Event event) {
        return new Fields()
                .put("node", event.node())
                .put("text", sentence(event))
                .put("received", event.received().map(letter -> fields(letter, "from")))
                .put("draws", event.draws())
                .putEach("sent", event.sent(), letter -> fields(letter, "to"))
                .put("state", event.state());
    }

    private static Fields fields(Event.Letter letter, String direction) {
        return new Fields()
                .put("number", letter.number())
                .put(direction, letter.peer())
                .put("message", letter.text());
    }
}
