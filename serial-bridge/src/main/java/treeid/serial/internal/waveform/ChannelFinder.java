package treeid.serial.internal.waveform;

import static treeid.phy.InputException.quote;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import treeid.phy.InputException;

/** Matches the names that a user gave against a file's channels as they go by, and keeps no more than a list of them. */
final class ChannelFinder {
    private static final int MOST_LISTED = 300;
    private static final int LONGEST_LISTED = 200;

    /** Where a channel's values are: under a VCD's code, with a bit counted from the right, or in a CSV's column. */
    record Place(String code, int index) {}

    private final String source;
    private final List<String> wanted;
    private final List<String> listed = new ArrayList<>();
    private final List<Map<Place, String>> whole = new ArrayList<>();
    private final List<Map<Place, String>> partial = new ArrayList<>();
    private long channels;

    ChannelFinder(String source, List<String> wanted) {
        this.source = source;
        this.wanted = List.copyOf(wanted);
        for (int i = 0; i < wanted.size(); i++) {
            whole.add(new LinkedHashMap<>());
            partial.add(new LinkedHashMap<>());
        }
    }

    List<String> wanted() {
        return wanted;
    }

    /** Adds to the list that is shown if a channel is missing. */
    void list(String name) {
        if (channels++ < MOST_LISTED) listed.add(name.length() > LONGEST_LISTED ? quote(name) : name);
    }

    /** A name matches as a whole, or without its outer scopes. */
    void offer(String name, Place place) {
        for (int i = 0; i < wanted.size(); i++) {
            Map<Place, String> matches = (name.equals(wanted.get(i)) ? whole : partial).get(i);
            if (("." + name).endsWith("." + wanted.get(i)) && matches.size() < 2) matches.putIfAbsent(place, name);
        }
    }

    /** The place of each wanted channel. */
    List<Place> places() {
        List<Place> places = new ArrayList<>();
        for (int i = 0; i < wanted.size(); i++) {
            Map<Place, String> matches = (whole.get(i).isEmpty() ? partial : whole).get(i);
            if (matches.isEmpty()) throw missing(wanted.get(i));
            if (matches.size() > 1) {
                throw new InputException(source + ": " + quote(wanted.get(i)) + " names more than one channel, such as "
                        + String.join(" and ", matches.values()) + "; give a name that only one has");
            }
            Place place = matches.keySet().iterator().next();
            if (places.contains(place)) {
                throw new InputException(source + ": " + quote(wanted.get(places.indexOf(place))) + " and "
                        + quote(wanted.get(i)) + " are the same channel; each pair needs its own");
            }
            places.add(place);
        }
        return places;
    }

    private InputException missing(String name) {
        String more = channels > listed.size() ? " and " + (channels - listed.size()) + " more" : "";
        return new InputException(source + ": there is no channel " + quote(name)
                + (listed.isEmpty() ? ", nor any other" : "; the channels are " + String.join(", ", listed) + more));
    }
}
