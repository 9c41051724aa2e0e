package treeid.diagnostics.log;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import treeid.support.Words;

/** Gives each set and message to the history of its card. Only the last boot that speaks of FireWire is kept. */
final class Cards {
    private static final int MOST_CARDS = 64;

    private final Map<String, SetHistory> sets = new HashMap<>();
    private final Map<String, String> aliases = new HashMap<>();
    private final List<CardHistory> cards = new ArrayList<>();
    private @Nullable CardHistory latest;
    private LogTime now = new LogTime(0, Double.NaN, false);
    private long lastLine;
    private long resets;
    private long bootFirstLine;
    private boolean earlierBoots;
    private boolean laterBoot;

    void alias(String traced, String controller) {
        if (aliases.size() < MOST_CARDS && !controller.isEmpty()) aliases.put(traced, controller);
    }

    /** Returns the reset, if the event is one. */
    Optional<Reset> weigh(LogEvent event) {
        if (event instanceof LogEvent.End end) {
            laterBoot = end.moment().boot() != now.boot();
            if (!laterBoot) now = end.moment();
        } else if (event instanceof LogEvent.Note note) {
            reach(note.place());
            CardHistory card = cardOf(note);
            card.add(note, cards.stream().anyMatch(other -> other.host != null && !other.equals(card)));
        } else if (event instanceof OpenSet set) {
            reach(set.place);
            if (sets.size() == MOST_CARDS && !sets.containsKey(set.place.controller())) sets.clear();
            SetHistory history = sets.computeIfAbsent(set.place.controller(), unused -> new SetHistory());
            if (set.announced.replay() && history.repeats(set)) return Optional.empty();
            SetHistory.ComparedSet told = history.add(++resets, set);
            card(set.place.controller()).add(told);
            return Optional.of(told.reset());
        }
        return Optional.empty();
    }

    boolean isHost(LogEvent.Note note) {
        return cards.stream().anyMatch(card -> note.equals(card.host));
    }

    private void reach(Place place) {
        lastLine = place.line();
        if (place.moment().boot() != now.boot()) {
            earlierBoots |= !cards.isEmpty();
            bootFirstLine = place.line();
            cards.clear();
            sets.clear();
            latest = null;
            now = place.moment();
        } else if (place.isTimed()) {
            now = place.moment();
        }
    }

    private CardHistory cardOf(LogEvent.Note note) {
        Symptom sign = note.message().sign();
        String controller = note.place().controller();
        if (controller.isEmpty() && (sign == Symptom.HOST_FOUND || sign == Symptom.DEVICE_MADE)) {
            for (CardHistory card : cards) {
                if (card.hostsDue > 0) return card;
            }
        }
        CardHistory card = card(controller);
        if (sign != Symptom.CARD_ADDED || card.host == null) return card;
        // The driver was loaded anew, or the computer started with no other sign of it.
        latest = new CardHistory(card.name);
        cards.set(cards.indexOf(card), latest);
        return latest;
    }

    /** A line that names no card is about the one that spoke last. */
    private CardHistory card(String controller) {
        String name = aliases.getOrDefault(controller, controller);
        if (latest != null && name.isEmpty()) return latest;
        for (CardHistory card : cards) {
            boolean only = cards.size() == 1
                    && (card.name.isEmpty() || (name.equals("card 0") && !card.name.startsWith("card ")));
            if (only || card.name.equals(name)) {
                if (card.name.isEmpty()) card.name = name;
                latest = card;
                return card;
            }
        }
        if (cards.size() == MOST_CARDS) cards.remove(0);
        latest = new CardHistory(name);
        cards.add(latest);
        return latest;
    }

    Verdict verdict() {
        String silent =
                "The log has no message of a FireWire driver: no card was found, its driver is not loaded, or those"
                        + " lines are missing.";
        if (cards.isEmpty()) return new Verdict(Verdict.Kind.UNCLEAR, silent, NextSteps.NO_CARD);
        Verdict verdict = ofCards();
        if (earlierBoots) verdict = verdict.adding("This is about the last boot, from line " + bootFirstLine + " on.");
        if (!laterBoot) return verdict;
        verdict = verdict.adding("A later boot in the log has no FireWire message at all.");
        return verdict.kind() == Verdict.Kind.HEALTHY
                ? new Verdict(Verdict.Kind.UNCLEAR, verdict.text(), NextSteps.NO_CARD)
                : verdict;
    }

    /** The card that most needs attention speaks for all. One of which nothing is known comes last. */
    private Verdict ofCards() {
        record Judged(String name, boolean blank, Verdict verdict) {}
        Place end = new Place("", lastLine, now);
        List<Judged> judged = new ArrayList<>();
        for (CardHistory card : cards)
            judged.add(new Judged(card.name, card.isBlank() && card.burst == null, new CardJudge(card, end).verdict()));
        judged.sort(Comparator.comparing(Judged::blank)
                .thenComparing(card -> card.verdict().kind()));
        Verdict first = judged.get(0).verdict();
        if (judged.size() == 1) return first;
        Function<Judged, String> told =
                card -> card.name() + " is " + Words.word(card.verdict().kind());
        return new Verdict(first.kind(), "On " + judged.get(0).name() + ": " + first.text(), first.nextStep())
                .adding("Of the other cards, " + Words.list(judged.subList(1, judged.size()), told) + ".");
    }
}
