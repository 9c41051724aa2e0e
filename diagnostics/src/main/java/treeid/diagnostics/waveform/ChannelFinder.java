package treeid.diagnostics.waveform;

import static treeid.support.InputException.quote;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import treeid.support.InputException;

/** Matches the names that a user gave against the files' channels as they go by, and keeps no more than a list of them. */
final class ChannelFinder {
    private static final int MOST_LISTED = 300;
    private static final int LONGEST_LISTED = 200;

    /** Where a channel's values are: under a VCD's code, with a bit counted from the right, or in a CSV's column. */
    record Place(int file, String code, int index) {}

    /** Up to two channels that fit a name equally well. Other letter case is one step from exact, and to lack scopes two. */
    private record Fits(int steps, Map<Place, String> names) {}

    private final String source;
    private final List<String> wanted;

    /** For each name that may be meant, the channels that fit it best. */
    private final Map<String, Fits> matches = new HashMap<>();

    private final List<String> listed = new ArrayList<>();
    private final List<Place> ofFile = new ArrayList<>();
    private long channels;
    private int file;

    ChannelFinder(String source, List<String> wanted) {
        this.source = source;
        this.wanted = List.copyOf(wanted);
        for (String name : wanted) {
            meanings(name).stream()
                    .flatMap(List::stream)
                    .forEach(part -> matches.put(part, new Fits(Integer.MAX_VALUE, Map.of())));
        }
    }

    /** What a name may mean, the likeliest first: one channel, or the difference of two. */
    private static List<List<String>> meanings(String name) {
        List<List<String>> meanings = new ArrayList<>(List.of(List.of(name)));
        for (int at = 1; at < name.length() - 1; at++) {
            if (name.charAt(at) == '-')
                meanings.add(List.of(
                        name.substring(0, at).strip(), name.substring(at + 1).strip()));
        }
        return meanings;
    }

    /** Every name that may be meant. */
    Set<String> names() {
        return matches.keySet();
    }

    boolean wants(String name) {
        return names().stream().anyMatch(name::equalsIgnoreCase);
    }

    /** A file with one channel also goes by its own name. */
    void endFile(String path) {
        String stem = path.replaceFirst("^.*[/\\\\]", "").replaceFirst("(\\.\\p{Alpha}\\w{0,3})+$", "");
        if (ofFile.size() == 1) {
            offer(stem, ofFile.get(0));
            if (listed.size() < MOST_LISTED) listed.add(stem);
        }
        ofFile.clear();
        file++;
    }

    Place place(String code, int index) {
        return new Place(file, code, index);
    }

    /** Adds a channel to the list that is shown if one is missing. */
    void list(String name, Place place) {
        if (ofFile.size() < 2 && !ofFile.contains(place)) ofFile.add(place);
        if (!name.isEmpty() && channels++ < MOST_LISTED)
            listed.add(name.length() > LONGEST_LISTED ? quote(name) : name);
    }

    void offer(String name, Place place) {
        matches.replaceAll((asked, best) -> {
            int start = name.length() - asked.length();
            if (!name.regionMatches(true, start, asked, 0, asked.length())
                    || (start > 0 && name.charAt(start - 1) != '.')) return best;
            int steps = (start > 0 ? 2 : 0) + (name.endsWith(asked) ? 0 : 1);
            Fits fits = steps < best.steps() ? new Fits(steps, new LinkedHashMap<>()) : best;
            if (steps == fits.steps() && fits.names().size() < 2) fits.names().putIfAbsent(place, name);
            return fits;
        });
    }

    /** For each wanted name, the place of its channel, or the two places whose difference it is. */
    List<List<Place>> probes() {
        List<List<Place>> probes = new ArrayList<>();
        for (String name : wanted) {
            List<Place> probe = probe(name);
            for (int i = 0; i < probes.size(); i++) {
                if (!Collections.disjoint(probes.get(i), probe))
                    throw new InputException(source + ": " + quote(wanted.get(i)) + " and " + quote(name)
                            + " are the same channel; each pair needs its own");
            }
            probes.add(probe);
        }
        return probes;
    }

    private List<Place> probe(String name) {
        for (List<String> parts : meanings(name)) {
            if (parts.stream().allMatch(part -> find(part).isPresent()))
                return parts.stream().map(part -> find(part).orElseThrow()).toList();
        }
        String more = channels > MOST_LISTED ? " and " + (channels - MOST_LISTED) + " more" : "";
        throw new InputException(source + ": there is no channel " + quote(name)
                + (listed.isEmpty() ? ", nor any other" : "; the channels are " + String.join(", ", listed) + more));
    }

    private Optional<Place> find(String name) {
        Map<Place, String> fitting = Objects.requireNonNull(matches.get(name)).names();
        if (fitting.size() < 2) return fitting.keySet().stream().findFirst();
        throw new InputException(source + ": " + quote(name) + " names more than one channel, such as "
                + String.join(" and ", fitting.values()) + "; give a name that only one has"
                + (file > 1 ? ", such as its file's" : ""));
    }
}
