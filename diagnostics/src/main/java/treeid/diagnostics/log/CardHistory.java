package treeid.diagnostics.log;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import treeid.diagnostics.log.LogEvent.Note;
import treeid.diagnostics.log.SetHistory.ComparedSet;

/** What is known of one card's bus so far. A trouble stands until something later shows that it is over. */
final class CardHistory {
    /** Linux chooses the root and the gap count just after it has read a device. */
    private static final int SAME_PLUGGING_SECONDS = 5;

    private static final int MOST_DEVICES = 64;

    private static final DriverMessage ONLY_HOST_FOUND =
            Symptom.DOUBT.saying("the card found itself again after a reset, but no other device");
    private static final Set<Symptom> SELF_IDS_CAME = EnumSet.of(
            Symptom.RESET_ENDED,
            Symptom.BAD_SELF_IDS,
            Symptom.NODES,
            Symptom.ALONE,
            Symptom.HOST_FOUND,
            Symptom.DEVICE_MADE,
            Symptom.DEVICE_FOUND,
            Symptom.DEVICE_ANSWERS);

    final Map<Symptom, Note> troubles = new EnumMap<>(Symptom.class);
    final Set<String> devices = new LinkedHashSet<>();
    final ResetSigns resets = new ResetSigns();
    final DeviceHistory fates = new DeviceHistory();
    String name;

    /** When the driver took charge of the card, and whether it chose message-signalled interrupts. */
    @Nullable
    Place added;

    boolean usesMsi;

    /** The latest trouble that is over, and the latest node that did not answer before another did. */
    @Nullable
    Note overcome;

    @Nullable
    Note unanswered;

    @Nullable
    ComparedSet set;

    @Nullable
    Burst burst;

    @Nullable
    Note host;

    @Nullable
    Place found;

    /** The resets that have begun since the last one ended. */
    @Nullable
    Burst unfinished;

    /** The latest sign that the card is alone, unless one of another node has followed. */
    @Nullable
    Place alone;

    /** The latest sign of a node that no device has been made for since. */
    @Nullable
    Place newcomer;

    /** How many nodes could answer: those with a link, or without self-IDs all that are known of. */
    int links;

    /** How often a gap count was undone since a device was last found. */
    int gapsUndone;

    /** The number of the last reset that undid a gap count, or 0. */
    long lastUndoing;

    int hostsDue;

    /** Whether the log has the messages among which a new device would be. */
    boolean logsDevices;

    private final Set<String> hosts = new HashSet<>();

    CardHistory(String name) {
        this.name = name;
    }

    /** Whether nothing shows how the card's bus stands, apart from bursts of resets. */
    boolean isBlank() {
        return set == null && !logsDevices && troubles.isEmpty() && unfinished == null;
    }

    void add(ComparedSet compared) {
        set = compared;
        compared.burst().ifPresent(this::add);
        resets.add("", compared.place(), false);
        unfinished = null;
        if (compared.undoesGap()) {
            gapsUndone++;
            lastUndoing = compared.reset().number();
        }
        Optional<LoggedTree> tree = compared.reset().tree();
        if (tree.isEmpty()) return;
        Place place = compared.place();
        end(
                place,
                Symptom.CARD_FAULT,
                Symptom.BAD_SELF_IDS,
                Symptom.TOO_MANY_NODES,
                Symptom.GAPS_MAY_DIFFER,
                Symptom.RESETS_OVERLAP,
                Symptom.DOUBT);
        int before = links;
        links = tree.get().activeLinks();
        // A trace that is appended to a dmesg goes over the same time again.
        if (found != null && found.secondsSince(place) > 0) return;
        if (tree.get().root() == 0) {
            beAlone(place);
            return;
        }
        alone = null;
        if (links < before) forgetDevices();
        if (links > before || found == null) newcomer = place;
    }

    /** {@code otherHost}: whether another card has been given its own device, so that this one's is not fw0. */
    void add(Note note, boolean otherHost) {
        DriverMessage message = note.message();
        if (message.oncePerReset())
            resets.add(note.kind() + message.device(), note.place(), message.sign().isError)
                    .ifPresent(this::add);
        if (SELF_IDS_CAME.contains(message.sign())) unfinished = null;
        switch (message.sign()) {
            case NONE, RESET_ENDED -> {}
            case RESET_BEGUN -> unfinished = Burst.adding(unfinished, note.place());
            case USES_MSI -> usesMsi = true;
            case CARD_ADDED -> {
                hostsDue++;
                added = note.place();
            }
            case HOST_FOUND -> findHost(note);
            case DEVICE_MADE -> {
                boolean own = hostsDue > 0
                        || hosts.contains(message.device())
                        || (otherHost && host == null && newcomer == null && found == null);
                if (own) findHost(note);
                else findDevice(note);
            }
            case DEVICE_FOUND -> findDevice(note);
            case DEVICE_ANSWERS -> {
                if (!hosts.contains(message.device())) findDevice(note);
            }
            case TRANSFER_FAILED -> fates.troubled(note);
            case DEVICE_LEFT -> {
                devices.remove(message.device());
                fates.troubled(note);
            }
            case NODES -> seeNodes(note);
            case ALONE -> {
                end(note.place(), Symptom.BAD_SELF_IDS, Symptom.RESETS_OVERLAP, Symptom.CARD_FAULT);
                beAlone(note.place());
            }
            // The first fault is the cause of those that follow, but one of the computer explains the card's.
            case CARD_FAULT -> {
                Note first = troubles.get(Symptom.CARD_FAULT);
                if (first == null || (!first.message().blamesComputer() && message.blamesComputer()))
                    troubles.put(Symptom.CARD_FAULT, note);
            }
            default -> troubles.put(message.sign(), note);
        }
    }

    private void add(Burst next) {
        // Several signs may tell of one burst, and the commonest counts it best.
        if (burst == null
                || next.first().line() > burst.last().line()
                || next.count() >= burst.count()
                || next.last().secondsSince(burst.last()) > 1) burst = next;
    }

    private void findHost(Note note) {
        host = note;
        logsDevices = true;
        hostsDue = Math.max(0, hostsDue - 1);
        String device = note.message().device();
        boolean known = device.isEmpty() || hosts.contains(device);
        if (!known && hosts.size() < MOST_DEVICES) hosts.add(device);
        if (!known) end(note.place(), Symptom.CARD_FAULT);
        if (note.message().nodes() > 1) seeNodes(note);
        // After a reset that loses track of the bus, each device that is still there is found again.
        else if (known && found != null && set == null && isLongAfterFound(note))
            troubles.put(Symptom.DOUBT, new Note(ONLY_HOST_FOUND, note.place()));
    }

    private void findDevice(Note note) {
        found = note.place();
        fates.found(note);
        logsDevices = true;
        String device = note.message().device();
        if (!device.isEmpty() && devices.size() < MOST_DEVICES) devices.add(device);
        unanswered = troubles.getOrDefault(Symptom.NO_ANSWER, unanswered);
        for (Symptom sign : Symptom.values()) {
            // A device that was there all along does not show that a newcomer has answered too.
            if (sign != Symptom.NO_ANSWER || note.message().sign() != Symptom.DEVICE_ANSWERS) end(note.place(), sign);
        }
        alone = null;
        newcomer = null;
        gapsUndone = 0;
    }

    private void seeNodes(Note note) {
        logsDevices = true;
        if (set != null && alone == null) return;
        boolean more = links > 0 && note.message().nodes() > links;
        alone = null;
        set = null;
        links = note.message().nodes();
        if (found == null || more || newcomer != null || isLongAfterFound(note)) newcomer = note.place();
    }

    /** Without times, the next line or two belong to the same plugging. */
    private boolean isLongAfterFound(Note note) {
        if (found == null) return true;
        double seconds = note.place().secondsSince(found);
        return Double.isNaN(seconds) ? note.place().line() > found.line() + 2 : seconds > SAME_PLUGGING_SECONDS;
    }

    private void beAlone(Place place) {
        alone = place;
        links = 1;
        newcomer = null;
        gapsUndone = 0;
        forgetDevices();
    }

    private void forgetDevices() {
        found = null;
        devices.clear();
    }

    private void end(Place place, Symptom... signs) {
        for (Symptom sign : signs) {
            Note trouble = troubles.get(sign);
            if (trouble == null || trouble.place().secondsSince(place) > 0) continue;
            troubles.remove(sign);
            if (sign.isError) overcome = trouble;
        }
    }
}
