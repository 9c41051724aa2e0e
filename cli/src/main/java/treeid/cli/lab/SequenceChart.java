package treeid.cli.lab;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.IntStream;
import treeid.cli.report.Html;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.OutputFile;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Terminal;
import treeid.cli.shell.Text;
import treeid.lab.Event;
import treeid.lab.internal.experiment.LabCase;
import treeid.lab.internal.experiment.NamedNetwork;
import treeid.phy.InputException;

/** A message sequence chart: a line down the page for each node, a row for each step, an arrow for each message. */
final class SequenceChart {
    static final int MAX_STEPS = 500;
    private static final int MAX_NODES = 32;
    private static final int MARGIN_PX = 20;
    private static final int TOP_PX = 116;
    private static final int ROW_PX = 40;
    private static final int COLUMN_PX = 150;

    /** A generous mean width of a character, since no font is at hand to measure. */
    private static final int CHARACTER_PX = 8;

    private static final int LABEL_CHARACTERS = 14;
    private static final int NAME_CHARACTERS = 12;
    private static final int SENTENCE_CHARACTERS = 140;
    private static final List<String> SENDER_COLOURS = List.of("#0072b2", "#b34700", "#007a58", "#a03c78", "#555555");
    private static final int CLEARANCE_PX = 11;
    private static final String STYLE = """
            <style>text{font:13px sans-serif;fill:#222}.title{font-weight:bold;font-size:15px}
            .node{font-weight:bold;text-anchor:middle}.life{stroke:#bbb}.band{fill:#f4f5f7}
            .message,.pending,.key{fill:none;stroke-width:1.3}.pending{stroke-dasharray:3 3}
            .label{font-size:11px;text-anchor:middle;stroke:#fff;stroke-width:3px;paint-order:stroke}
            .loop{stroke:#d55e00;stroke-dasharray:8 4;stroke-width:2}.step{fill:#444}.news{fill:#fff;stroke:#444}
            .state{font-size:11px;fill:#555}.verdict{font-weight:bold}.leader{fill:#e69f00;stroke:#222}</style>
            """;

    private final StringBuilder shapes = new StringBuilder();
    private final StringBuilder texts = new StringBuilder();
    private final List<Label> labels = new ArrayList<>();
    private int widthPx;

    /** A parabola, which passes {@code sag} below the middle of the straight line. */
    private record Arrow(int fromX, int fromY, int toX, int toY, int sag) {
        int x(double share) {
            return (int) Math.round(fromX + (toX - fromX) * share);
        }

        int y(double share) {
            return (int) Math.round(fromY + (toY - fromY) * share + 4 * sag * share * (1 - share));
        }

        boolean touches(int x, int y) {
            double share = (double) (x - fromX) / (toX - fromX);
            double slope = (double) (toY - fromY) / (toX - fromX);
            return share > 0 && share < 1 && Math.abs(y(share) - y) < CLEARANCE_PX * Math.hypot(1, slope);
        }

        String path() {
            return "M" + fromX + " " + fromY + "Q" + x(0.5) + " " + ((fromY + toY) / 2 + 2 * sag) + " " + toX + " "
                    + toY;
        }
    }

    private record Label(int x, int y, int widthPx) {
        boolean covers(Label other) {
            return Math.abs(y - other.y) < 12 && 2 * Math.abs(x - other.x) < widthPx + other.widthPx;
        }
    }

    private SequenceChart() {}

    static Optional<OutputFile> open(Arguments arguments, Outputs outputs, NamedNetwork network) {
        return arguments.get(LabOptions.CHART, name -> {
            if (!name.equals("-") && !name.toLowerCase(Locale.ROOT).endsWith(".svg"))
                throw new InputException(InputException.quote(name) + " must end in .svg");
            if (network.size() > MAX_NODES)
                throw new InputException("a chart shows at most " + MAX_NODES + " nodes, not " + network.size()
                        + "; take a smaller network");
            return outputs.open(LabOptions.CHART, name);
        });
    }

    /** The events are the first of a run of {@code steps} steps. */
    static void write(
            OutputFile file,
            LabCase labCase,
            List<Event> events,
            long steps,
            OptionalInt loopsFrom,
            String ending,
            Terminal terminal) {
        List<Event> shown = events.subList(0, Math.min(events.size(), MAX_STEPS));
        List<String> notes = new ArrayList<>();
        if (shown.size() < steps) {
            String cut = "the chart shows the first " + shown.size() + " of " + steps + " steps";
            terminal.warn(cut);
            notes.add(Text.sentence(cut));
        }

        if (loopsFrom.isPresent())
            notes.add("The steps from " + (loopsFrom.getAsInt() + 1) + " on repeat, perhaps at other nodes in turn.");
        file.write(out -> out.write(new SequenceChart().draw(labCase, shown, loopsFrom, ending, notes)));
    }

    private String draw(LabCase labCase, List<Event> events, OptionalInt loopsFrom, String ending, List<String> notes) {
        NamedNetwork network = labCase.network();
        text("title", MARGIN_PX, 28, labCase.title());
        text("verdict", MARGIN_PX, 52, Text.sentence(ending));
        for (int node = 0; node < network.size(); node++) {
            text(
                    "node",
                    x(node),
                    TOP_PX - 28,
                    network.names().isEmpty()
                            ? "node " + node
                            : shortened(node + " " + network.names().get(node), NAME_CHARACTERS));
            line("life", x(node), TOP_PX - 20, x(node), y(events.size()));
        }
        messages(events);
        Map<Integer, String> states = new TreeMap<>();
        int sentenceX = x(network.size()) - COLUMN_PX / 2;
        for (int row = 0; row < events.size(); row++) {
            Event event = events.get(row);
            String kind = event.news().matches("is (the|a) leader")
                    ? "leader"
                    : event.news().isEmpty() ? "step" : "news";
            dot(kind, x(event.node()), y(row));
            text(
                    "told",
                    sentenceX,
                    y(row) - 2,
                    shortened((row + 1) + ". " + StepNarrator.sentence(event), SENTENCE_CHARACTERS));
            String state = shortened(StepNarrator.state(event), SENTENCE_CHARACTERS);
            boolean same = state.equals(states.put(event.node(), state));
            text("state", sentenceX + 20, y(row) + 13, (same ? "still " : "now ") + state);
        }
        states.forEach((node, state) -> notes.add("Last state of node " + node + ": " + state));
        key(y(events.size()) + 30);
        int notesY = y(events.size()) + 84;
        for (int i = 0; i < notes.size(); i++) text("note", MARGIN_PX, notesY + 20 * i, notes.get(i));
        int loop = loopsFrom.orElse(events.size());
        if (loop < events.size()) line("loop", 0, y(loop) - ROW_PX / 2, widthPx, y(loop) - ROW_PX / 2);
        String size = "width=\"" + widthPx + "\" height=\"" + (notesY + 20 * notes.size()) + "\"";
        StringBuilder svg = new StringBuilder("<svg xmlns=\"http://www.w3.org/2000/svg\" " + size + ">\n<title>"
                + Html.text(labCase.title()).markup() + "</title>\n" + STYLE + senderStyles() + "<rect " + size
                + " fill=\"#fff\"/>\n");
        for (int row = 0; row < events.size(); row += 2)
            svg.append("<rect class=\"band\" y=\"" + (y(row) - ROW_PX / 2) + "\" width=\"" + widthPx + "\" height=\""
                    + ROW_PX + "\"/>\n");
        return svg.append(shapes).append(texts).append("</svg>\n").toString();
    }

    private static String senderStyles() {
        StringBuilder styles = new StringBuilder();
        for (int i = 0; i < SENDER_COLOURS.size(); i++) {
            styles.append("""
                    <style>path.from%1$s{stroke:%2$s;marker-end:url(#head%1$s)}text.from%1$s{fill:%2$s}</style>
                    <marker id="head%1$s" viewBox="0 0 10 8" refX="14" refY="4" markerWidth="8" markerHeight="7" orient="auto">\
                    <path d="M0 0L10 4L0 8z" fill="%2$s"/></marker>
                    """.formatted(i, SENDER_COLOURS.get(i)));
        }
        return styles.toString();
    }

    private static String from(int node) {
        return " from" + node % SENDER_COLOURS.size();
    }

    private void key(int y) {
        text("note", MARGIN_PX, y + 4, "Time runs down.");
        List<String> kinds = List.of("step", "news", "leader");
        List<String> meanings = List.of("a step", "a change of role", "becomes the leader");
        for (int i = 0; i < kinds.size(); i++) {
            dot(kinds.get(i), 170 + 160 * i, y);
            text("note", 184 + 160 * i, y + 4, meanings.get(i));
        }
        for (boolean arrives : new boolean[] {true, false}) {
            int x = arrives ? MARGIN_PX : 330;
            shapes.append("<path class=\"" + (arrives ? "key" : "pending") + from(0) + "\" d=\"M" + x + " " + (y + 24)
                    + "h40\"/>\n");
            text(
                    "note",
                    x + 46,
                    y + 28,
                    arrives ? "a message, in its sender's colour" : "a message that is still under way");
        }
    }

    private void dot(String kind, int x, int y) {
        shapes.append("<circle class=\"" + kind + "\" cx=\"" + x + "\" cy=\"" + y + "\" r=\""
                + (kind.equals("leader") ? 7 : 4) + "\"/>\n");
    }

    private void messages(List<Event> events) {
        Map<Long, Integer> arrivals = new HashMap<>();
        for (int row = 0; row < events.size(); row++) {
            Optional<Event.Letter> received = events.get(row).received();
            if (received.isPresent()) arrivals.put(received.get().number(), row);
        }
        for (int row = 0; row < events.size(); row++) {
            int fromX = x(events.get(row).node());
            Map<Integer, Integer> pendingBySide = new HashMap<>();
            for (Event.Letter letter : events.get(row).sent()) {
                Integer arrival = arrivals.get(letter.number());
                int side = Integer.signum(x(letter.peer()) - fromX);
                // Messages that never arrive fan out, so that each can be counted.
                int toX = arrival == null ? fromX + side * COLUMN_PX * 2 / 3 : x(letter.peer());
                int toY = arrival == null ? y(row) + 16 * pendingBySide.merge(side, 1, Integer::sum) - 8 : y(arrival);
                Arrow arrow = clearOfSteps(events, fromX, y(row), toX, toY);
                String colour = from(events.get(row).node());
                shapes.append("<path class=\"" + (arrival == null ? "pending" : "message") + colour + "\" d=\""
                        + arrow.path() + "\"/>\n");
                label(StepNarrator.plain(letter.text()), arrow, colour);
            }
        }
    }

    /** An arrow through another node's step would seem to end there, so it bends round if it can. */
    private static Arrow clearOfSteps(List<Event> events, int fromX, int fromY, int toX, int toY) {
        return IntStream.of(0, 20, -20, 40, -40, 70, -70)
                .mapToObj(sag -> new Arrow(fromX, fromY, toX, toY, sag))
                .filter(arrow -> IntStream.range(0, events.size())
                        .noneMatch(row -> arrow.touches(x(events.get(row).node()), y(row))))
                .findFirst()
                .orElseGet(() -> new Arrow(fromX, fromY, toX, toY, 0));
    }

    /** Puts a message's values on its arrow, at the first place that is free. The sentences have every message in full. */
    private void label(String message, Arrow arrow, String colour) {
        String values = shortened(
                message.length() <= LABEL_CHARACTERS ? message : message.replaceAll("\\b\\w++=|^\\w+(?=\\[)", ""),
                LABEL_CHARACTERS);
        for (double share : new double[] {0.4, 0.25, 0.6, 0.75}) {
            Label label = new Label(arrow.x(share), arrow.y(share) + 4, 7 * Text.width(values));
            if (labels.stream().anyMatch(label::covers)) continue;
            labels.add(label);
            text("label" + colour, label.x(), label.y(), values);
            return;
        }
    }

    private static String shortened(String text, int characters) {
        return text.codePointCount(0, text.length()) <= characters
                ? text
                : text.substring(0, text.offsetByCodePoints(0, characters - 1)) + "…";
    }

    private static int x(int node) {
        return MARGIN_PX + COLUMN_PX / 2 + node * COLUMN_PX;
    }

    private static int y(int row) {
        return TOP_PX + row * ROW_PX;
    }

    private void line(String style, int x1, int y1, int x2, int y2) {
        shapes.append("<line class=\"" + style + "\" x1=\"" + x1 + "\" y1=\"" + y1 + "\" x2=\"" + x2 + "\" y2=\"" + y2
                + "\"/>\n");
    }

    private void text(String style, int x, int y, String text) {
        widthPx = Math.max(widthPx, x + CHARACTER_PX * Text.width(text) + 2 * MARGIN_PX);
        texts.append("<text class=\"" + style + "\" x=\"" + x + "\" y=\"" + y + "\">"
                + Html.text(text).markup() + "</text>\n");
    }
}
