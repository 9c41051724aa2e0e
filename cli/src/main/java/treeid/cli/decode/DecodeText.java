package treeid.cli.decode;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.StringJoiner;
import treeid.cli.bus.TreeDrawing;
import treeid.cli.shell.Style;
import treeid.cli.shell.Terminal;
import treeid.phy.bus.Chip;
import treeid.phy.internal.Words;
import treeid.tree.GapCount;
import treeid.tree.SelfId;
import treeid.tree.internal.source.ResetChoice;
import treeid.tree.log.DriverError;
import treeid.tree.log.LoggedTree;
import treeid.tree.log.Reset;

/** The report of {@code decode}, for people. */
final class DecodeText {
    private final Terminal terminal;
    private Optional<Reset> previous = Optional.empty();

    DecodeText(Terminal terminal) {
        this.terminal = terminal;
    }

    void reset(Reset reset) {
        String controller = reset.origin().controller();
        Style style = reset.tree().isEmpty() ? Style.BAD : reset.problems().isEmpty() ? Style.GOOD : Style.CAUTION;
        terminal.line(
                style,
                "Reset " + reset.number() + " (line " + reset.origin().line()
                        + (controller.isEmpty() ? "" : ", " + controller) + "): " + Words.word(reset.status())
                        + reset.tree().map(DecodeText::summary).orElse(""));
        if (previous.map(Reset::quadlets).equals(Optional.of(reset.quadlets()))) {
            terminal.line("  the same packets as reset " + (reset.number() - 1));
        } else if (reset.tree().isPresent()) {
            LoggedTree tree = reset.tree().get();
            TreeDrawing.lines(List.of(tree.root()), tree.nodes().size(), tree::children, id -> label(tree, id))
                    .forEach(line -> terminal.line("  " + line));
        } else {
            terminal.line("  packets: " + String.join(" ", reset.hexQuadlets()));
        }
        reset.problems().forEach(problem -> terminal.line(style, "  ! " + problem));
        terminal.line("");
        previous = Optional.of(reset);
    }

    private static String summary(LoggedTree tree) {
        return ", " + Words.count(tree.nodes().size(), "node") + ", " + Words.count(tree.maxHops(), "hop")
                + ", best gap count " + GapCount.best(tree.maxHops());
    }

    private static String label(LoggedTree tree, int phyId) {
        SelfId node = tree.nodes().get(phyId);
        Chip chip = node.chip();
        StringJoiner facts = new StringJoiner(
                ", ",
                LoggedTree.name(phyId) + "  ["
                        + node.ports().stream().map(DecodeText::sign).collect(joining()) + "]  ",
                "");
        if (phyId == tree.root()) facts.add("root");
        facts.add(chip.speed() == Chip.Speed.BETA ? "1394b" : chip.speed().name())
                .add("gap " + chip.gapCount());
        if (!chip.link()) facts.add("link off");
        if (tree.resourceManager().equals(OptionalInt.of(phyId))) facts.add("resource manager");
        else if (chip.contender()) facts.add("contender");
        if (node.initiatedReset()) facts.add("began the reset");
        return facts.toString();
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

    void errors(List<DriverError> errors) {
        if (errors.isEmpty()) return;
        terminal.line(Style.STRONG, "The driver's errors:");
        for (DriverError error : errors) {
            terminal.line("  line " + error.line() + (error.count() > 1 ? " (" + error.count() + " times)" : "") + ": "
                    + error.text());
            terminal.line("    " + error.explanation());
        }
        terminal.line("");
    }

    void verdict(ResetChoice choice) {
        if (choice.settled()) return;
        String usable = choice.chosen()
                .map(reset -> choice.endsWell()
                        ? "the last is usable"
                        : "the last is broken, and reset " + reset.number() + " is the last usable one")
                .orElse("none is usable");
        terminal.line(
                Style.STRONG,
                choice.seen() == 0
                        ? "The log has no usable set of self-IDs."
                        : Words.count(choice.seen(), "set") + " of self-IDs; " + usable + ".");
    }
}
