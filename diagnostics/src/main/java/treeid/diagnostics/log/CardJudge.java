package treeid.diagnostics.log;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;
import treeid.diagnostics.log.LogEvent.Note;
import treeid.diagnostics.log.Verdict.Kind;
import treeid.support.Words;
import treeid.tree.selfid.GapCount;

/** Draws the verdict from one card's history. The first finding counts, and health is what has evidence and no doubt. */
final class CardJudge {
    /** So long without a reset ends a burst, and is ample to read a device that answers. */
    private static final int QUIET_SECONDS = 10;

    /** A reset takes under a millisecond, but syslog has only whole seconds. */
    private static final int UNFINISHED_SECONDS = 2;

    private static final int UNFINISHED_RESETS = 5;

    /** By then Linux has made a device or given up. */
    private static final int GIVEN_UP_SECONDS = 55;

    private final CardHistory card;
    private final Place end;
    private final @Nullable Reset set;
    private final @Nullable LoggedTree tree;

    CardJudge(CardHistory card, Place end) {
        this.card = card;
        this.end = end;
        set = card.set == null ? null : card.set.reset();
        tree = set == null ? null : set.tree().orElse(null);
    }

    Verdict verdict() {
        Verdict verdict = cardFault()
                .or(this::unfinished)
                .or(this::storm)
                .or(this::limits)
                .or(this::selfIds)
                .or(this::gapCounts)
                .or(this::alone)
                .or(this::instability)
                .or(this::silence)
                .or(this::doubt)
                .orElseGet(this::withoutTrouble);
        Burst burst = card.burst;
        if (burst != null && verdict.kind() != Kind.RESET_STORM && hasEnded(burst))
            verdict = verdict.adding("A burst of " + burst.words() + " has ended" + quiet(burst) + ".");
        if (card.lastUndoing > 0)
            verdict = verdict.adding("Reset " + card.lastUndoing + " undid the gap count that had just been set.");
        if (card.overcome != null && (verdict.kind() == Kind.HEALTHY || verdict.kind() == Kind.UNCLEAR))
            verdict = verdict.adding("There was trouble before (" + card.overcome.cited() + ").");
        return verdict;
    }

    private Optional<Verdict> trouble(Symptom sign, Kind kind, String finding, String step) {
        return Optional.ofNullable(card.troubles.get(sign))
                .map(note -> new Verdict(kind, finding + " (" + note.cited() + ").", step));
    }

    private Optional<Verdict> cardFault() {
        Note fault = card.troubles.get(Symptom.CARD_FAULT);
        if (fault != null) {
            boolean computer = fault.message().blamesComputer();
            String finding = computer ? "The computer keeps the card from working" : "The card does not work";
            String step = computer ? fault.message().nextStep() : NextSteps.CARD;
            return trouble(Symptom.CARD_FAULT, Kind.CARD_FAULT, finding, step);
        }
        Place added = card.added;
        if (added == null || !card.isBlank() || !(card.usesMsi || end.secondsSince(added) >= QUIET_SECONDS))
            return Optional.empty();
        String text = "The driver took charge of the card (line " + added.line()
                + "), but never found even the card itself, as it does within a second."
                + " If no line is missing from the log, the card's interrupts do not arrive.";
        return Optional.of(new Verdict(Kind.CARD_FAULT, text, NextSteps.INTERRUPTS));
    }

    private Optional<Verdict> unfinished() {
        Burst resets = card.unfinished;
        if (resets == null) return Optional.empty();
        double seconds = end.secondsSince(resets.first());
        if (resets.count() < UNFINISHED_RESETS && !(seconds >= UNFINISHED_SECONDS)) return Optional.empty();
        String text = (resets.count() == 1 ? "A reset began (line " : resets.count() + " resets began (from line ")
                + resets.first().line() + "), but no self-IDs followed"
                + (seconds > 0 ? " in " + Elapsed.words(seconds) : "") + ". The nodes could not elect a root.";
        return Optional.of(new Verdict(Kind.RESET_UNFINISHED, text, NextSteps.LOOP));
    }

    private Optional<Verdict> instability() {
        Optional<String> text = card.fates.instability(end).map(clause -> "A device was found, but " + clause + ".");
        return text.map(found -> new Verdict(Kind.DEVICE_UNSTABLE, found, NextSteps.UNSTABLE));
    }

    private Optional<Verdict> storm() {
        boolean gaps = card.troubles.containsKey(Symptom.GAPS_MAY_DIFFER)
                || (set != null && set.status() == Reset.Status.GAP_MISMATCH);
        String step = traced(gaps ? NextSteps.GAP : NextSteps.ONE_AT_A_TIME);
        Burst burst = card.burst;
        if (burst == null || !burst.isTimed() || isOver(burst)) {
            // A driver answers a broken set with a reset, so there the set is the finding.
            boolean broken = set != null && tree == null;
            burst = broken ? null : card.resets.cycle(end, card.fates.newest).orElse(null);
        }
        if (burst == null) return trouble(Symptom.RESET_LOOP, Kind.RESET_STORM, "The bus kept resetting", step);
        String text = "The bus does not settle: " + burst.words()
                + (burst.equals(card.burst) && hasEnded(burst) && !isOver(burst)
                        ? ". They stopped, but no device was found afterwards."
                        : ", and the log does not show that they stop.");
        if (gaps) text += " The nodes seem not to agree on the gap count.";
        if (card.troubles.containsKey(Symptom.BAD_SELF_IDS)) text += " Self-IDs are lost or damaged.";
        if (burst.last().moment().summed())
            text += " The times count from line to line, so they are too short if lines were left out.";
        return Optional.of(new Verdict(Kind.RESET_STORM, text, step));
    }

    /** A long storm that merely stops may have been ended by pulling the plug. */
    private boolean isOver(Burst burst) {
        boolean busIsKnown = isFoundAfter(burst.last()) || tree != null || card.alone != null;
        return hasEnded(burst) && (burst.seconds() <= QUIET_SECONDS || busIsKnown);
    }

    private boolean hasEnded(Burst burst) {
        return end.secondsSince(burst.last()) >= QUIET_SECONDS
                || (isFoundAfter(burst.last()) && (!burst.isTimed() || burst.seconds() <= QUIET_SECONDS));
    }

    private String quiet(Burst burst) {
        double seconds = end.secondsSince(burst.last());
        return seconds >= QUIET_SECONDS ? "; the log goes on for " + Elapsed.words(seconds) + " after it" : "";
    }

    private Optional<Verdict> limits() {
        String finding = "The bus is larger than the standard allows";
        return problem(Problem.Kind.BEYOND_LIMITS)
                .map(found -> new Verdict(Kind.OUTSIDE_LIMITS, finding + ": " + found.text() + ".", NextSteps.SHORTER))
                .or(() -> trouble(Symptom.TOO_MANY_NODES, Kind.OUTSIDE_LIMITS, finding, NextSteps.SHORTER));
    }

    private Optional<Problem> problem(Problem.Kind kind) {
        if (set == null) return Optional.empty();
        return set.problems().stream().filter(found -> found.kind() == kind).findFirst();
    }

    private Optional<Verdict> selfIds() {
        String finding = "The nodes' self-IDs do not arrive whole, so the driver cannot tell who is on the bus";
        if (set == null || tree != null)
            return trouble(Symptom.BAD_SELF_IDS, Kind.BROKEN_SELF_IDS, finding, traced(NextSteps.ONE_AT_A_TIME));
        String text = finding + " (reset " + set.number() + ": "
                + set.problems().get(0).text() + ").";
        String step = problem(Problem.Kind.SWAPPED_BYTES).isPresent() ? NextSteps.BYTE_ORDER : NextSteps.ONE_AT_A_TIME;
        return Optional.of(new Verdict(Kind.BROKEN_SELF_IDS, text, step));
    }

    private Optional<Verdict> gapCounts() {
        if (tree != null && tree.root() > 0) {
            SortedSet<Integer> gaps = tree.gapCounts();
            int least = GapCount.best(tree.maxHops());
            String counts = gaps.size() > 1
                    ? "different gap counts, "
                            + Words.list(gaps.stream().map(String::valueOf).toList())
                    : "gap count " + gaps.first() + " where this bus needs " + least;
            String text = "After the last reset the nodes have " + counts
                    + ". They disagree on when the bus is idle, so packets can collide.";
            if (gaps.size() > 1 || gaps.first() < least)
                return Optional.of(new Verdict(Kind.GAP_MISMATCH, text, NextSteps.GAP));
        }
        return trouble(
                Symptom.GAPS_MAY_DIFFER, Kind.GAP_MISMATCH, "The gap counts probably differ", traced(NextSteps.GAP));
    }

    private Optional<Verdict> alone() {
        Place alone = card.alone;
        Note silent = card.troubles.get(Symptom.NO_ANSWER);
        if (alone == null || (silent != null && set == null && silent.place().line() > alone.line()))
            return Optional.empty();
        String text = "The card is alone on its bus: after the last reset (line " + alone.line()
                + ") none of its ports is connected.";
        if (silent != null) text += " A node was there at another time (" + silent.cited() + ").";
        return Optional.of(new Verdict(Kind.HOST_ALONE, text, NextSteps.CABLE));
    }

    private Optional<Verdict> silence() {
        Optional<Verdict> told = trouble(
                Symptom.NO_ANSWER, Kind.DEVICE_SILENT, "A node is on the bus but does not answer", NextSteps.SILENT);
        if (told.isPresent())
            return card.found == null ? told : told.map(verdict -> verdict.adding(foundWords() + " before that."));
        if (card.set != null && tree != null && tree.activeLinks() < 2 && !isFoundAfter(card.set.place())) {
            String text = "The cables join " + Words.count(tree.nodes().size(), "node")
                    + ", but no two have their link on. A node whose link is off is a hub, an analyser, or a"
                    + " device that is switched off or asleep.";
            return Optional.of(
                    new Verdict(card.set.host() < 0 ? Kind.UNCLEAR : Kind.DEVICE_SILENT, text, NextSteps.SILENT));
        }
        if (card.newcomer == null || card.host == null || card.found != null) return Optional.empty();
        double seconds = end.secondsSince(card.newcomer);
        if (!(seconds >= GIVEN_UP_SECONDS)) return Optional.empty();
        String text = "Another node is on the bus (line " + card.newcomer.line() + "), but " + Elapsed.words(seconds)
                + " later the driver has made no device for it. It may also be a hub.";
        return Optional.of(new Verdict(Kind.DEVICE_SILENT, text, traced(NextSteps.SILENT)));
    }

    private Optional<Verdict> doubt() {
        String finding = card.found == null
                ? "The log does not tell how things stand"
                : foundWords() + ", but that is not the end";
        return Optional.ofNullable(card.troubles.get(Symptom.ERROR))
                .or(card.fates::trouble)
                .or(() -> Optional.ofNullable(card.troubles.get(Symptom.DOUBT)))
                .or(() -> Optional.ofNullable(card.troubles.get(Symptom.RESETS_OVERLAP)))
                .map(note -> finding + " (" + note.cited() + ").")
                .or(this::doubtfulFact)
                .map(text -> new Verdict(Kind.UNCLEAR, text, NextSteps.TRACE));
    }

    private Optional<String> doubtfulFact() {
        if (card.unfinished != null) return Optional.of("The log ends in the middle of a reset.");
        if (card.burst != null && !card.burst.isTimed() && !hasEnded(card.burst))
            return Optional.of("This may be a storm: " + card.burst.words() + ", in a log without times.");
        if (card.unanswered != null && card.devices.size() + 1 < card.links)
            return Optional.of(foundWords() + ", but the bus has more nodes, and one may still be silent ("
                    + card.unanswered.cited() + ").");
        if (card.gapsUndone > 1 || (card.set != null && card.set.undoesGap() && !isFoundAfter(card.set.place())))
            return Optional.of("A node resets the bus after its gap count was set, and no device is found afterwards.");
        Place newcomer = card.newcomer;
        if (newcomer == null || (tree != null && !(card.logsDevices && end.secondsSince(newcomer) >= QUIET_SECONDS)))
            return Optional.empty();
        if (card.found != null)
            return Optional.of(foundWords() + ", but the bus changed afterwards (line " + newcomer.line()
                    + "), and no device was found since.");
        return Optional.of(
                "Another node is on the bus (line " + newcomer.line() + "), but the log shows no device made for it."
                        + " It may be silent, or a hub, or the log may end too soon.");
    }

    private Verdict withoutTrouble() {
        if (card.found != null && card.newcomer == null)
            return healthy(foundWords() + ", and no error follows.", NextSteps.SOFTWARE);
        if (tree != null) {
            String text = "After the last reset " + Words.count(tree.nodes().size(), "node")
                    + " form a tree and agree on the gap count, and " + tree.activeLinks() + " have their link on.";
            return healthy(text + " The log does not show whether they answer requests.", NextSteps.DRIVER);
        }
        if (card.host == null || card.host.message().device().isEmpty())
            return new Verdict(Kind.UNCLEAR, "The log has too little to tell who is on the bus.", NextSteps.TRACE);
        String text = "The driver found the card itself (line "
                + card.host.place().line() + "), and the log has no sign of any other node.";
        return new Verdict(Kind.HOST_ALONE, text, traced(NextSteps.CABLE));
    }

    private Verdict healthy(String text, String step) {
        Verdict verdict = new Verdict(Kind.HEALTHY, text, step);
        if (tree == null || tree.chip(tree.root()).link()) return verdict;
        return verdict.adding("The root, phy " + tree.root()
                + ", has its link off, so no audio or video can stream until another node is root.");
    }

    private String foundWords() {
        List<String> names = List.copyOf(card.devices);
        return "The driver found " + (names.size() > 1 ? names.size() + " devices" : "a device") + " ("
                + (names.isEmpty() ? "" : Words.list(names) + ", ") + "line "
                + Objects.requireNonNull(card.found).line() + ")";
    }

    /** A log without self-IDs leaves more to find out. */
    private String traced(String step) {
        return set != null ? step : step + NextSteps.THEN_TRACE;
    }

    private boolean isFoundAfter(Place place) {
        if (card.found == null) return false;
        double seconds = card.found.secondsSince(place);
        return seconds > 0 || (!(seconds < 0) && card.found.line() > place.line());
    }
}
