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
import treeid.cli.report.Colour;
import treeid.cli.report.Drawing;
import treeid.cli.report.Shape;
import treeid.cli.report.Shape.At;
import treeid.cli.report.Svg;
import treeid.cli.report.TextStyle;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.OutputFile;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Terminal;
import treeid.cli.shell.Text;
import treeid.lab.Channels;
import treeid.lab.Event;
import treeid.lab.experiment.LabCase;
import treeid.lab.experiment.NamedNetwork;
import treeid.lab.experiment.ToldRun;
import treeid.support.InputException;

/** A message sequence chart: a line down the page for each node, a row for each step, an arrow for each message. */
final class SequenceChart {
    static final int MAX_STEPS = 500;
    private static final int MAX_NODES = 32;
    private static final int MARGIN_PX = 20;
    private static final int TOP_PX = 116;
    private static final int ROW_PX = 40;
    private static final int COLUMN_PX = 150;

    private static final int LABEL_CHARACTERS = 14;
    private static final int NAME_CHARACTERS = 12;
    private static final int SENTENCE_CHARACTERS = 140;

    private static final int CLEARANCE_PX = 11;
    private static final int SEGMENTS = 16;
    private static final TextStyle SMALL = new TextStyle(11, false);

    private final List<Event> events;
    private final List<String> notes = new ArrayList<>();
    private final List<Shape> shapes = new ArrayList<>();
    private final List<Shape> texts = new ArrayList<>();
    private final List<Label> labels = new ArrayList<>();
    private double widthPx;

    /** A parabola, which passes {@code sag} below the middle of the straight line. */
    private record Arrow(int fromX, int fromY, int toX, int toY, int sag) {
        At at(double share) {
            return new At(fromX + (toX - fromX) * share, fromY + (toY - fromY) * share + 4 * sag * share * (1 - share));
        }

        List<At> points() {
            return IntStream.rangeClosed(0, SEGMENTS)
                    .mapToObj(step -> at((double) step / SEGMENTS))
                    .toList();
        }

        boolean touches(int x, int y) {
            double share = (double) (x - fromX) / (toX - fromX);
            double slope = (double) (toY - fromY) / (toX - fromX);
            return share > 0 && share < 1 && Math.abs(at(share).y() - y) < CLEARANCE_PX * Math.hypot(1, slope);
        }
    }

    private record Label(double x, double y, int widthPx) {
        boolean covers(Label other) {
            return Math.abs(y - other.y) < 12 && 2 * Math.abs(x - other.x) < widthPx + other.widthPx;
        }
    }

    private SequenceChart(List<Event> events) {
        this.events = events;
    }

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

    static void write(OutputFile file, LabCase labCase, ToldRun told, String ending, Terminal terminal) {
        List<Event> shown = told.events().stream().limit(MAX_STEPS).toList();
        SequenceChart chart = new SequenceChart(shown);
        if (shown.size() < told.steps()) {
            String cut = "the chart shows the first " + shown.size() + " of " + told.steps() + " steps";
            terminal.warn(cut);
            chart.notes.add(Text.sentence(cut));
        }
        file.write(out -> out.write(chart.draw(labCase, told.loopsFrom(), ending)));
    }

    private String draw(LabCase labCase, OptionalInt loopsFrom, String ending) {
        loopsFrom.ifPresent(
                row -> notes.add("The steps from " + (row + 1) + " on repeat, perhaps at other nodes in turn."));
        NamedNetwork network = labCase.network();
        text(labCase.title(), MARGIN_PX, 24, TextStyle.HEADING);
        text(Text.sentence(ending), MARGIN_PX, 48, TextStyle.TITLE);
        for (int node = 0; node < network.size(); node++) {
            String name = network.names().isEmpty()
                    ? "node " + node
                    : shortened(node + " " + network.names().get(node), NAME_CHARACTERS);
            text(name, x(node) - TextStyle.TITLE.width(name) / 2, TOP_PX - 32, TextStyle.TITLE);
            shapes.add(Shape.Line.between(x(node), TOP_PX - 20, x(node), y(events.size()), Colour.AXIS, 1));
        }
        messages(labCase.channels() == Channels.UNORDERED);
        Map<Integer, String> states = new TreeMap<>();
        int sentenceX = x(network.size()) - COLUMN_PX / 2;
        for (int row = 0; row < events.size(); row++) {
            Event event = events.get(row);
            dot(event.news(), x(event.node()), y(row));
            String sentence = (row + 1) + ". " + StepNarrator.sentence(event);
            text(shortened(sentence, SENTENCE_CHARACTERS), sentenceX, y(row) - 7, TextStyle.PLAIN);
            String state = shortened(StepNarrator.state(event), SENTENCE_CHARACTERS);
            boolean same = state.equals(states.put(event.node(), state));
            text((same ? "still " : "now ") + state, sentenceX + 20, y(row) + 9, SMALL);
        }
        states.forEach((node, state) -> notes.add("Last state of node " + node + ": " + state));
        key(y(events.size()) + 30);
        int notesY = y(events.size()) + 84;
        for (int i = 0; i < notes.size(); i++) text(notes.get(i), MARGIN_PX, notesY + 20 * i, TextStyle.PLAIN);

        List<Shape> all = new ArrayList<>();
        for (int row = 0; row < events.size(); row += 2)
            all.add(new Shape.Box(0, y(row) - ROW_PX / 2.0, widthPx, ROW_PX, new Colour("", 0xF4F5F7)));
        if (loopsFrom.orElse(events.size()) < events.size()) {
            double y = y(loopsFrom.getAsInt()) - ROW_PX / 2.0;
            all.add(new Shape.Line(List.of(new At(0, y), new At(widthPx, y)), Colour.ALARM, 2, true));
        }
        all.addAll(shapes);
        all.addAll(texts);
        return Svg.file(new Drawing(labCase.title(), (int) widthPx, notesY + 20 * notes.size(), all));
    }

    private void key(int y) {
        text("Time runs down.", MARGIN_PX, y, TextStyle.PLAIN);
        List<Optional<Event.RoleChange>> kinds =
                List.of(Optional.empty(), Optional.of(Event.RoleChange.LOST), Optional.of(Event.RoleChange.ELECTED));
        List<String> meanings = List.of("a step", "a change of role", "becomes the leader");
        for (int i = 0; i < kinds.size(); i++) {
            dot(kinds.get(i), 170 + 160 * i, y);
            text(meanings.get(i), 184 + 160 * i, y, TextStyle.PLAIN);
        }
        for (boolean pending : new boolean[] {false, true}) {
            int x = pending ? 330 : MARGIN_PX;
            arrow(new Arrow(x, y + 24, x + 44, y + 24, 0), Colour.curve(0), pending);
            String meaning = pending ? "a message that is still under way" : "a message, in its sender's colour";
            text(meaning, x + 46, y + 24, TextStyle.PLAIN);
        }
    }

    private void dot(Optional<Event.RoleChange> news, int x, int y) {
        boolean leads = news.filter(Event.RoleChange::makesLeader).isPresent();
        Colour usual = news.isEmpty() ? Colour.MUTED : Colour.PAPER;
        shapes.add(new Shape.Circle(x, y, leads ? 7 : 4, leads ? new Colour("", 0xE69F00) : usual, true));
        if (news.isPresent()) shapes.add(new Shape.Circle(x, y, leads ? 7 : 4, Colour.TEXT, false));
    }

    /** The head stops short of the step's dot. */
    private void arrow(Arrow arrow, Colour colour, boolean dashed) {
        At end = arrow.at(1);
        At near = arrow.at(1 - 1.0 / SEGMENTS);
        double angle = Math.atan2(end.y() - near.y(), end.x() - near.x());
        List<At> shaft = new ArrayList<>(arrow.points().subList(0, SEGMENTS - 1));
        shaft.add(behind(end, angle, 8));
        List<At> head = List.of(behind(end, angle, 4), behind(end, angle - 0.28, 14), behind(end, angle + 0.28, 14));
        shapes.add(new Shape.Line(shaft, colour, 1.3, dashed));
        shapes.add(new Shape.Area(head, colour, 1));
    }

    private static At behind(At point, double angle, double distancePx) {
        return new At(point.x() - distancePx * Math.cos(angle), point.y() - distancePx * Math.sin(angle));
    }

    private void text(String text, double x, double y, TextStyle style) {
        widthPx = Math.max(widthPx, x + style.width(text) + MARGIN_PX);
        texts.add(new Shape.Text(text, x, y, style, Colour.TEXT, Shape.Anchor.START, false));
    }

    private void messages(boolean unordered) {
        Map<Long, Integer> arrivals = new HashMap<>();
        Map<List<Integer>, List<Event.Letter>> channels = new HashMap<>();
        for (int row = 0; row < events.size(); row++) {
            Optional<Event.Letter> received = events.get(row).received();
            if (received.isPresent()) arrivals.put(received.get().number(), row);
        }
        for (int row = 0; row < events.size(); row++) {
            int sender = events.get(row).node();
            int fromX = x(sender);
            Map<Integer, Integer> pendingBySide = new HashMap<>();
            for (Event.Letter letter : events.get(row).sent()) {
                Integer arrival = arrivals.get(letter.number());
                int side = Integer.signum(x(letter.peer()) - fromX);
                // Messages that never arrive fan out, so that each can be counted.
                int toX = arrival == null ? fromX + side * COLUMN_PX * 2 / 3 : x(letter.peer());
                int toY = arrival == null ? y(row) + 16 * pendingBySide.merge(side, 1, Integer::sum) - 8 : y(arrival);
                Arrow arrow = clearOfSteps(fromX, y(row), toX, toY);
                Colour colour = Colour.curve(sender);
                List<Event.Letter> earlier =
                        channels.computeIfAbsent(List.of(sender, letter.peer()), ends -> new ArrayList<>());
                if (unordered && arrival != null) {
                    earlier.stream()
                            .filter(other -> arrivals.getOrDefault(other.number(), Integer.MAX_VALUE) > arrival)
                            .findFirst()
                            .ifPresent(passed -> overtaking(arrow, side, arrival, letter, passed));
                }
                earlier.add(letter);
                arrow(arrow, colour, arrival == null);
                label(StepNarrator.plain(letter.text()), arrow, colour);
            }
        }
    }

    private void overtaking(Arrow arrow, int side, int row, Event.Letter letter, Event.Letter passed) {
        Shape.Anchor anchor = side > 0 ? Shape.Anchor.START : Shape.Anchor.END;
        shapes.add(new Shape.Line(arrow.points(), new Colour("", 0xF9D5CC), 9, false));
        texts.add(new Shape.Text("overtakes", arrow.toX() + side * 10, y(row), SMALL, Colour.ALARM, anchor, false));
        notes.add("At step " + (row + 1) + ", " + StepNarrator.plain(letter.text()) + " overtakes "
                + StepNarrator.plain(passed.text()) + ", which was sent before it.");
    }

    /** An arrow through another node's step would seem to end there, so it bends round if it can. */
    private Arrow clearOfSteps(int fromX, int fromY, int toX, int toY) {
        return IntStream.of(0, 20, -20, 40, -40, 70, -70)
                .mapToObj(sag -> new Arrow(fromX, fromY, toX, toY, sag))
                .filter(arrow -> IntStream.range(0, events.size())
                        .noneMatch(row -> arrow.touches(x(events.get(row).node()), y(row))))
                .findFirst()
                .orElseGet(() -> new Arrow(fromX, fromY, toX, toY, 0));
    }

    /** Puts a message's values on its arrow, at the first place that is free. The sentences have every message in full. */
    private void label(String message, Arrow arrow, Colour colour) {
        String values = shortened(
                message.length() <= LABEL_CHARACTERS ? message : message.replaceAll("\\b\\w++=|^\\w+(?=\\[)", ""),
                LABEL_CHARACTERS);
        for (double share : new double[] {0.4, 0.25, 0.6, 0.75}) {
            Label label = new Label(arrow.at(share).x(), arrow.at(share).y(), 7 * Text.width(values));
            if (labels.stream().anyMatch(label::covers)) continue;
            labels.add(label);
            texts.add(new Shape.Box(
                    label.x() - SMALL.width(values) / 2, label.y() - 6, SMALL.width(values), 12, Colour.PAPER));
            texts.add(new Shape.Text(values, label.x(), label.y(), SMALL, colour, Shape.Anchor.MIDDLE, false));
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
}
