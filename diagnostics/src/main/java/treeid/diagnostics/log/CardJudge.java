package treeid.diagnostics.log;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import treeid.diagnostics.log.LogEvent.Note;
import treeid.diagnostics.log.ResetStormDetector.Burst;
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
    private final Optional<Reset> set;
    private final Optional<LoggedTree> tree;

    CardJudge(CardHistory card, Place end) {
        this.card = card;
        this.end = end;
        set = Optional.ofNullable(card.set).map(SetHistory.ComparedSet::reset);
        tree = set.flatMap(Reset::tree);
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
        if (card.lastUndoing != null)
            verdict = verdict.adding(
                    "Reset " + card.lastUndoing.reset().number() + " undid the gap count that had just been set.");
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
            String step = fault.message().nextStep();
            return trouble(
                    Symptom.CARD_FAULT,
                    Kind.CARD_FAULT,
                    step.isEmpty() ? "The card does not work" : "The computer keeps the card from working",
                    step.isEmpty() ? NextSteps.CARD : step);
        }
        Place added = card.added;
        if (added == null
                || card.logsDevices
                || set.isPresent()
                || !card.troubles.isEmpty()
                || card.resets.unfinished().isPresent()
                || !(card.usesMsi || secondsAfter(added) >= QUIET_SECONDS)) return Optional.empty();
        return Optional.of(new Verdict(
                Kind.CARD_FAULT,
                "The driver took charge of the card (line " + added.line()
                        + "), but never found even the card itself, as it does within a second."
                        + " If no line is missing from the log, the card's interrupts do not arrive.",
                NextSteps.INTERRUPTS));
    }

    private Optional<Verdict> unfinished() {
        return card.resets
                .unfinished()
                .filter(resets ->
                        resets.count() >= UNFINISHED_RESETS || secondsAfter(resets.first()) >= UNFINISHED_SECONDS)
                .map(resets -> new Verdict(
                        Kind.RESET_UNFINISHED,
                        (resets.count() == 1 ? "A reset began (line " : resets.count() + " resets began (from line ")
                                + resets.first().line() + "), but no self-IDs followed"
                                + (secondsAfter(resets.first()) > 0
                                        ? " in " + Elapsed.words(secondsAfter(resets.first()))
                                        : "")
                                + ". The nodes could not elect a root.",
                        NextSteps.LOOP));
    }

    private Optional<Verdict> instability() {
        return card.fates
                .instability(end.moment())
                .map(clause -> new Verdict(
                        Kind.DEVICE_UNSTABLE, "A device was found, but " + clause + ".", NextSteps.UNSTABLE));
    }

    private Optional<Verdict> storm() {
        boolean gaps = card.troubles.containsKey(Symptom.GAPS_MAY_DIFFER)
                || set.filter(reset -> reset.status() == Reset.Status.GAP_MISMATCH)
                        .isPresent();
        String step = traced(gaps ? NextSteps.GAP : NextSteps.ONE_AT_A_TIME);
        // A driver answers a broken set with a reset, so there the set is the finding.
        boolean broken = set.isPresent() && tree.isEmpty();
        Burst burst = card.burst != null && card.burst.isTimed() && !isOver(card.burst)
                ? card.burst
                : card.resets
                        .cycle(end, card.fates.newest)
                        .filter(cycle -> !broken)
                        .orElse(null);
        if (burst == null) return trouble(Symptom.RESET_LOOP, Kind.RESET_STORM, "The bus kept resetting", step);
        Verdict verdict = new Verdict(
                Kind.RESET_STORM,
                "The bus does not settle: " + burst.words()
                        + (burst.equals(card.burst) && hasEnded(burst) && !isOver(burst)
                                ? ". They stopped, but no device was found afterwards."
                                : ", and the log does not show that they stop."),
                step);
        if (gaps) verdict = verdict.adding("The nodes seem not to agree on the gap count.");
        if (card.troubles.containsKey(Symptom.BAD_SELF_IDS)) verdict = verdict.adding("Self-IDs are lost or damaged.");
        if (burst.last().moment().summed())
            verdict =
                    verdict.adding("The times count from line to line, so they are too short if lines were left out.");
        return Optional.of(verdict);
    }

    /** A long storm that merely stops may have been ended by pulling the plug. */
    private boolean isOver(Burst burst) {
        return hasEnded(burst)
                && (burst.seconds() <= QUIET_SECONDS
                        || isFoundAfter(burst.last())
                        || tree.isPresent()
                        || card.alone != null);
    }

    private boolean hasEnded(Burst burst) {
        return secondsAfter(burst.last()) >= QUIET_SECONDS
                || (isFoundAfter(burst.last()) && (!burst.isTimed() || burst.seconds() <= QUIET_SECONDS));
    }

    private String quiet(Burst burst) {
        double seconds = secondsAfter(burst.last());
        return seconds >= QUIET_SECONDS ? "; the log goes on for " + Elapsed.words(seconds) + " after it" : "";
    }

    private Optional<Verdict> limits() {
        String finding = "The bus is larger than the standard allows";
        Optional<String> problem = set.stream()
                .flatMap(reset -> reset.problems().stream())
                .filter(found -> found.kind() == Problem.Kind.BEYOND_LIMITS)
                .map(Problem::text)
                .findFirst();
        return problem.map(text -> new Verdict(Kind.OUTSIDE_LIMITS, finding + ": " + text + ".", NextSteps.SHORTER))
                .or(() -> trouble(Symptom.TOO_MANY_NODES, Kind.OUTSIDE_LIMITS, finding, NextSteps.SHORTER));
    }

    private Optional<Verdict> selfIds() {
        String finding = "The nodes' self-IDs do not arrive whole, so the driver cannot tell who is on the bus";
        return set.filter(reset -> reset.tree().isEmpty())
                .map(reset -> new Verdict(
                        Kind.BROKEN_SELF_IDS,
                        finding + " (reset " + reset.number() + ": "
                                + reset.problems().get(0).text() + ").",
                        reset.problems().stream().anyMatch(found -> found.kind() == Problem.Kind.SWAPPED_BYTES)
                                ? "Use a newer driver, or take the log again with another program."
                                : NextSteps.ONE_AT_A_TIME))
                .or(() ->
                        trouble(Symptom.BAD_SELF_IDS, Kind.BROKEN_SELF_IDS, finding, traced(NextSteps.ONE_AT_A_TIME)));
    }

    private Optional<Verdict> gapCounts() {
        if (tree.isPresent() && tree.get().root() > 0) {
            List<Integer> gaps = tree.get().nodes().stream()
                    .map(node -> node.chip().gapCount())
                    .distinct()
                    .sorted()
                    .toList();
            String counts = Words.list(gaps.stream().map(String::valueOf).toList());
            int least = GapCount.best(tree.get().maxHops());
            if (gaps.size() > 1 || gaps.get(0) < least)
                return Optional.of(new Verdict(
                        Kind.GAP_MISMATCH,
                        "After the last reset the nodes have "
                                + (gaps.size() > 1
                                        ? "different gap counts, " + counts
                                        : "gap count " + counts + " where this bus needs " + least)
                                + ". They disagree on when the bus is idle, so packets can collide.",
                        NextSteps.GAP));
        }
        return trouble(
                Symptom.GAPS_MAY_DIFFER, Kind.GAP_MISMATCH, "The gap counts probably differ", traced(NextSteps.GAP));
    }

    private Optional<Verdict> alone() {
        Place alone = card.alone;
        Note silent = card.troubles.get(Symptom.NO_ANSWER);
        if (alone == null || (silent != null && set.isEmpty() && silent.place().line() > alone.line()))
            return Optional.empty();
        Verdict verdict = new Verdict(
                Kind.HOST_ALONE,
                "The card is alone on its bus: after the last reset (line " + alone.line()
                        + ") none of its ports is connected.",
                NextSteps.CABLE);
        return Optional.of(
                silent == null
                        ? verdict
                        : verdict.adding("A node was there at another time (" + silent.cited() + ")."));
    }

    private Optional<Verdict> silence() {
        Optional<Verdict> told = trouble(
                Symptom.NO_ANSWER, Kind.DEVICE_SILENT, "A node is on the bus but does not answer", NextSteps.SILENT);
        if (told.isPresent())
            return card.found == null ? told : told.map(verdict -> verdict.adding(foundWords() + " before that."));
        if (card.set != null && tree.isPresent() && tree.get().activeLinks() < 2 && !isFoundAfter(card.set.place()))
            return Optional.of(new Verdict(
                    card.set.host() < 0 ? Kind.UNCLEAR : Kind.DEVICE_SILENT,
                    "The cables join " + Words.count(tree.get().nodes().size(), "node")
                            + ", but no two have their link on. A node whose link is off is a hub, an analyser, or a"
                            + " device that is switched off or asleep.",
                    NextSteps.SILENT));
        Place newcomer = card.newcomer;
        if (newcomer == null
                || card.host == null
                || card.found != null
                || !(secondsAfter(newcomer) >= GIVEN_UP_SECONDS)) return Optional.empty();
        return Optional.of(new Verdict(
                Kind.DEVICE_SILENT,
                "Another node is on the bus (line " + newcomer.line() + "), but "
                        + Elapsed.words(secondsAfter(newcomer))
                        + " later the driver has made no device for it. It may also be a hub.",
                traced(NextSteps.SILENT)));
    }

    private Optional<Verdict> doubt() {
        String finding = card.found == null
                ? "The log does not tell how things stand"
                : foundWords() + ", but that is not the end";
        return trouble(Symptom.ERROR, Kind.UNCLEAR, finding, NextSteps.TRACE)
                .or(() -> card.fates
                        .trouble()
                        .map(note -> new Verdict(Kind.UNCLEAR, finding + " (" + note.cited() + ").", NextSteps.TRACE)))
                .or(() -> trouble(Symptom.DOUBT, Kind.UNCLEAR, finding, NextSteps.TRACE))
                .or(() -> trouble(Symptom.RESETS_OVERLAP, Kind.UNCLEAR, finding, NextSteps.TRACE))
                .or(() -> doubtfulFact().map(text -> new Verdict(Kind.UNCLEAR, text, NextSteps.TRACE)));
    }

    private Optional<String> doubtfulFact() {
        if (card.resets.unfinished().isPresent()) return Optional.of("The log ends in the middle of a reset.");
        if (card.burst != null && !card.burst.isTimed() && !hasEnded(card.burst))
            return Optional.of("This may be a storm: " + card.burst.words() + ", in a log without times.");
        if (card.unanswered != null && card.devices.size() + 1 < card.links)
            return Optional.of(foundWords() + ", but the bus has more nodes, and one may still be silent ("
                    + card.unanswered.cited() + ").");
        if (card.gapsUndone > 1 || (card.set != null && card.set.undoesGap() && !isFoundAfter(card.set.place())))
            return Optional.of("A node resets the bus after its gap count was set, and no device is found afterwards.");
        Place newcomer = card.newcomer;
        if (newcomer == null || (tree.isPresent() && !(card.logsDevices && secondsAfter(newcomer) >= QUIET_SECONDS)))
            return Optional.empty();
        return Optional.of(
                card.found == null
                        ? "Another node is on the bus (line " + newcomer.line()
                                + "), but the log shows no device made for it. It may be silent, or a hub, or the log"
                                + " may end too soon."
                        : foundWords() + ", but the bus changed afterwards (line " + newcomer.line()
                                + "), and no device was found since.");
    }

    private Verdict withoutTrouble() {
        if (card.found != null && card.newcomer == null)
            return withRoot(new Verdict(Kind.HEALTHY, foundWords() + ", and no error follows.", NextSteps.SOFTWARE));
        if (tree.isPresent())
            return withRoot(new Verdict(
                    Kind.HEALTHY,
                    "After the last reset " + Words.count(tree.get().nodes().size(), "node")
                            + " form a tree and agree on the gap count, and "
                            + tree.get().activeLinks()
                            + " have their link on. The log does not show whether they answer requests.",
                    NextSteps.DRIVER));
        if (card.host != null && !card.host.message().device().isEmpty())
            return new Verdict(
                    Kind.HOST_ALONE,
                    "The driver found the card itself (line "
                            + card.host.place().line() + "), and the log has no sign of any other node.",
                    traced(NextSteps.CABLE));
        return new Verdict(Kind.UNCLEAR, "The log has too little to tell who is on the bus.", NextSteps.TRACE);
    }

    private Verdict withRoot(Verdict verdict) {
        return tree.filter(found -> !found.nodes().get(found.root()).chip().link())
                .map(found -> verdict.adding("The root, phy " + found.root()
                        + ", has its link off, so no audio or video can stream until another node is root."))
                .orElse(verdict);
    }

    private String foundWords() {
        List<String> names = List.copyOf(card.devices);
        return "The driver found " + (names.size() > 1 ? names.size() + " devices" : "a device") + " ("
                + (names.isEmpty() ? "" : Words.list(names) + ", ") + "line "
                + Objects.requireNonNull(card.found).place().line() + ")";
    }

    /** A log without self-IDs leaves more to find out. */
    private String traced(String step) {
        return set.isPresent() ? step : step + NextSteps.THEN_TRACE;
    }

    private boolean isFoundAfter(Place place) {
        if (card.found == null) return false;
        double seconds = card.found.place().moment().secondsSince(place.moment());
        return seconds > 0 || (!(seconds < 0) && card.found.place().line() > place.line());
    }

    private double secondsAfter(Place place) {
        return end.moment().secondsSince(place.moment());
    }
}
