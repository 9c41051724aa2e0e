package treeid.diagnostics.log;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import treeid.diagnostics.log.LogEvent.Note;

/** How each device of one card has fared. Good news of one device says nothing of another. */
final class DeviceHistory {
    private static final int MOST_DEVICES = 64;

    /** Failures within this belong together, as when a plug is pulled. */
    private static final int ONE_MISHAP_SECONDS = 1;

    private static final int REPEATED_FAILURES = 2;
    private static final int REPEATED_ARRIVALS = 3;

    /** A device that has then stayed for so long has stopped dropping off. */
    private static final int STEADY_SECONDS = 600;

    private static final class Device {
        private @Nullable Note trouble;
        private @Nullable Note lastFailure;
        private @Nullable Recurrence arrivals;
        private int failures;
    }

    private final Map<String, Device> devices = new LinkedHashMap<>();

    /** When a device was last found that had not been before. */
    @Nullable
    Place newest;

    private Device of(Note note) {
        if (devices.size() == MOST_DEVICES) devices.clear();
        return devices.computeIfAbsent(note.message().device(), name -> new Device());
    }

    void found(Note note) {
        // A device that merely answers again has not come to the bus.
        boolean comes = note.message().sign() != Symptom.DEVICE_ANSWERS;
        if (comes && !devices.containsKey(note.message().device())) newest = note.place();
        Device device = of(note);
        device.trouble = null;
        // A driver that names no device may have meant this one.
        devices.entrySet()
                .removeIf(other -> other.getValue() != device
                        && other.getValue().arrivals == null
                        && !other.getKey().startsWith("fw"));
        if (comes && !note.message().device().isEmpty())
            device.arrivals = Recurrence.adding(device.arrivals, note.place());
    }

    /** It has left, or failed. */
    void troubled(Note note) {
        Device device = of(note);
        device.trouble = note;
        if (note.message().sign() != Symptom.TRANSFER_FAILED) return;
        Note before = device.lastFailure;
        double seconds =
                before == null ? Double.POSITIVE_INFINITY : note.place().secondsSince(before.place());
        if (seconds > STEADY_SECONDS) device.failures = 0;
        if (!(seconds <= ONE_MISHAP_SECONDS)) device.failures++;
        device.lastFailure = note;
    }

    /** The last word on some device, if that is bad. */
    Optional<Note> trouble() {
        return devices.values().stream()
                .flatMap(device -> Stream.ofNullable(device.trouble))
                .findFirst();
    }

    /** Why a device counts as unstable, as a clause. */
    Optional<String> instability(Place end) {
        for (Map.Entry<String, Device> named : devices.entrySet()) {
            Device device = named.getValue();
            Note failure = device.lastFailure;
            if (failure != null
                    && device.failures >= REPEATED_FAILURES
                    && (device.trouble != null || !(end.secondsSince(failure.place()) > STEADY_SECONDS)))
                return Optional.of("its transfers fail again and again (" + failure.cited() + ")");
            Burst arrivals = device.arrivals == null ? null : device.arrivals.run();
            if (arrivals != null
                    && arrivals.count() >= REPEATED_ARRIVALS
                    && !(end.secondsSince(arrivals.last()) > STEADY_SECONDS))
                return Optional.of(named.getKey() + " came " + arrivals.count() + " times, the last at line "
                        + arrivals.last().line() + ". Unless you unplugged it, it keeps dropping off");
        }
        return Optional.empty();
    }
}
