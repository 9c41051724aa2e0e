package treeid.phy.bus;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.ValueRange;

/** A cable as a topology describes it. Its ends name nodes by index; ports and delay may be left to the bus. */
public final class Cable extends SettingHolder<Cable> {
    /** One end: a node, and a port or {@link #ANY_PORT}. */
    public record End(int node, int port) {
        public static final int ANY_PORT = -1;
    }

    private final End from;
    private final End to;
    private final Location location;

    private Cable(End from, End to, Location location, List<Setting.Value<?>> stated) {
        super(Setting.Scope.CABLE, stated);
        this.from = from;
        this.to = to;
        this.location = location;
    }

    public static Cable between(int fromNode, int toNode) {
        return between(new End(fromNode, End.ANY_PORT), new End(toNode, End.ANY_PORT));
    }

    public static Cable between(End from, End to) {
        return new Cable(from, to, Location.UNKNOWN, List.of());
    }

    /** A copy whose faults are reported at this place. */
    public Cable at(Location place) {
        return new Cable(from, to, place, stated());
    }

    @Override
    Cable stating(List<Setting.Value<?>> values) {
        return new Cable(from, to, location, values);
    }

    /** Length and delay follow from each other, so each takes the other's place. */
    @Override
    public Cable with(Setting.Value<?> value) {
        Cable changed = super.with(value);
        if (value.setting() == Setting.LENGTH) return changed.without(Setting.DELAY);
        return value.setting() == Setting.DELAY ? changed.without(Setting.LENGTH) : changed;
    }

    public End from() {
        return from;
    }

    public End to() {
        return to;
    }

    public Location location() {
        return location;
    }

    /** The one-way delay, if the cable states it or its length. */
    public Optional<ValueRange<Time>> delay() {
        return find(Setting.LENGTH).map(Cable::delayOf).or(() -> find(Setting.DELAY));
    }

    static ValueRange<Time> delayOf(ValueRange<Length> length) {
        return ValueRange.of(length.least().delay(), length.greatest().delay());
    }

    /** Whether it is in when the bus powers up, after any event at time 0. */
    public boolean startsPlugged() {
        List<Time> events = plugEvents();
        if (events.isEmpty()) return true;
        return find(Setting.PLUG_AT).equals(Optional.of(events.get(0)))
                == (events.get(0).femtos() == 0);
    }

    /** The moments at which it is plugged or unplugged, in order. */
    public List<Time> plugEvents() {
        return Stream.concat(find(Setting.PLUG_AT).stream(), find(Setting.UNPLUG_AT).stream())
                .sorted()
                .toList();
    }
}
