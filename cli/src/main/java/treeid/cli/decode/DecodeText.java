package treeid.cli.decode;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import treeid.cli.bus.TreeDrawing;
import treeid.cli.shell.Style;
import treeid.cli.shell.Terminal;
import treeid.diagnostics.log.Elapsed;
import treeid.diagnostics.log.LogReader;
import treeid.diagnostics.log.LoggedLine;
import treeid.diagnostics.log.LoggedTree;
import treeid.diagnostics.log.Reset;
import treeid.diagnostics.log.ResetChoice;
import treeid.diagnostics.log.Verdict;
import treeid.phy.bus.Chip;
import treeid.support.Words;
import treeid.tree.selfid.SelfId;

/** The report of {@code decode}, for people. */
final class DecodeText {
    /** As many words as fit in a line. */
    private static final Pattern WRAPPED = Pattern.compile("(\\S.{0,98}|\\S+)(?: |$)");

    private final Terminal terminal;
    private List<Integer> previous = List.of();

    DecodeText(Terminal terminal) {
        this.terminal = terminal;
    }

    void reset(Reset reset) {
        String controller = reset.controller().isEmpty() ? "" : ", " + reset.controller();
        double seconds = reset.secondsSincePrevious().orElse(0);
        String later = seconds > 0 ? ", " + Elapsed.words(seconds) + " later" : "";
        Style style = reset.tree().isEmpty() ? Style.BAD : reset.problems().isEmpty() ? Style.STRONG : Style.CAUTION;
        terminal.line(
                style,
                "Reset " + reset.number() + " (line " + reset.line() + controller + later + "): " + summary(reset));
        if (previous.equals(reset.quadlets())) {
            terminal.line("  the same packets as reset " + (reset.number() - 1));
        } else if (reset.tree().isPresent()) {
            LoggedTree tree = reset.tree().get();
            TreeDrawing.lines(List.of(tree.root()), tree.nodes().size(), tree::children, id -> label(tree, id))
                    .forEach(line -> terminal.line("  " + line));
        } else {
            terminal.line("  packets: " + String.join(" ", reset.hexQuadlets()));
        }
        reset.changes().forEach(change -> terminal.line("  * " + change));
        reset.problems().forEach(problem -> terminal.line(style, "  ! " + problem.text()));
        terminal.line("");
        previous = reset.quadlets();
    }

    /** A valid tree is not called ok: whether all is well is for the verdict to say. */
    private static String summary(Reset reset) {
        if (reset.tree().isEmpty()) return Words.word(reset.status());
        LoggedTree tree = reset.tree().get();
        if (tree.root() == 0) return "1 node, with nothing connected";
        return (reset.status() == Reset.Status.OK ? "" : Words.word(reset.status()) + ", ")
                + Words.count(tree.nodes().size(), "node") + ", " + Words.count(tree.maxHops(), "hop")
                + ", best gap count " + tree.bestGapCount();
    }

    private static String label(LoggedTree tree, int phyId) {
        SelfId node = tree.nodes().get(phyId);
        Chip chip = node.chip();
        StringJoiner facts = new StringJoiner(", ");
        if (phyId == tree.root()) facts.add("root");
        facts.add(tree.speed(phyId)).add("gap " + chip.gapCount());
        if (!chip.link()) facts.add("link off");
        if (tree.resourceManager().equals(OptionalInt.of(phyId))) facts.add("resource manager");
        else if (chip.contender()) facts.add("contender");
        if (node.initiatedReset()) facts.add("began the reset");
        String ports = node.ports().stream().map(DecodeText::sign).collect(joining());
        return LoggedTree.name(phyId) + "  [" + ports + "]  " + facts;
    }

    /** As the Linux driver prints ports. */
    private static String sign(SelfId.Port port) {
        return switch (port) {
            case ABSENT -> ".";
            case UNCONNECTED -> "-";
            case PARENT -> "p";
            case CHILD -> "c";
        };
    }

    void lines(LogReader log) {
        List<LoggedLine> known = new ArrayList<>(log.errors());
        known.addAll(log.messages());
        known.sort(Comparator.comparingLong(LoggedLine::line));
        list("The driver's messages:", known);
        list("FireWire lines that treeid does not know:", log.unknownLines());
    }

    private void list(String heading, List<LoggedLine> lines) {
        if (lines.isEmpty()) return;
        terminal.line(Style.STRONG, heading);
        for (LoggedLine line : lines) {
            terminal.line("  line " + line.line() + (line.count() > 1 ? " (" + line.count() + " times)" : "") + ": "
                    + line.text());
            if (!line.explanation().isEmpty()) terminal.line("    " + line.explanation());
        }
        terminal.line("");
    }

    void count(ResetChoice choice) {
        if (choice.settled() || choice.seen() == 0) return;
        String usable = choice.chosen()
                .map(reset -> choice.endsWell()
                        ? "the last is usable"
                        : "the last is broken, and reset " + reset.number() + " is the last usable one")
                .orElse("none is usable");
        terminal.line(Words.count(choice.seen(), "set") + " of self-IDs; " + usable + ".");
        terminal.line("");
    }

    void verdict(Verdict verdict) {
        Style style = switch (verdict.kind()) {
            case HEALTHY -> Style.GOOD;
            case UNCLEAR -> Style.CAUTION;
            default -> Style.BAD;
        };
        terminal.line(style, "Verdict: " + Words.word(verdict.kind()));
        paragraphs(verdict.text());
        terminal.line(Style.STRONG, "Next step:");
        paragraphs(verdict.nextStep());
    }

    /** Indented lines are commands, which must stay whole. */
    private void paragraphs(String text) {
        for (String line : text.lines().toList()) {
            if (line.startsWith(" ")) terminal.line("  " + line);
            else WRAPPED.matcher(line).results().forEach(found -> terminal.line("  " + found.group(1)));
        }
    }
}
