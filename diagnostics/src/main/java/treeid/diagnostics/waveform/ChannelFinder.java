package treeid.diagnostics.waveform;

import static treeid.support.InputException.quote;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import treeid.support.InputException;

/** Matches the names that a user gave against the files' channels as they go by, and keeps no more than a list of them. */
final class ChannelFinder {
    private static final int MOST_LISTED = 300;
    private static final int LONGEST_LISTED = 200;

    /** Where a channel's values are: under a VCD's code, with a bit counted from the right, or in a CSV's column. */
    record Place(int file, String code, int index) {}

    /** A channel, or the difference of two. */
    record Probe(Place plus, Optional<Place> minus) {
        Stream<Place> places() {
            return Stream.concat(Stream.of(plus), minus.stream());
        }
    }

    /** How well a name fits, the best first. */
    private enum Fit {
        EXACT,
        OTHER_CASE,
        WITHOUT_SCOPES,
        WITHOUT_SCOPES_IN_OTHER_CASE
    }

    private final String source;
    private final List<String> wanted;
    private final Map<String, Map<Fit, Map<Place, String>>> matches = new HashMap<>();
    private final List<String> listed = new ArrayList<>();
    private final List<Place> ofFile = new ArrayList<>();
    private long channels;
    private int file = -1;
    private String fileStem = "";

    ChannelFinder(String source, List<String> wanted) {
        this.source = source;
        this.wanted = List.copyOf(wanted);
        for (String name : wanted) {
            matches.put(name, new EnumMap<>(Fit.class));
            splits(name).flatMap(List::stream).forEach(part -> matches.put(part, new EnumMap<>(Fit.class)));
        }
    }

    private static Stream<List<String>> splits(String name) {
        return IntStream.range(1, name.length() - 1)
                .filter(at -> name.charAt(at) == '-')
                .mapToObj(at -> List.of(
                        name.substring(0, at).strip(), name.substring(at + 1).strip()));
    }

    /** Every name that may be meant. */
    Set<String> names() {
        return matches.keySet();
    }

    boolean wants(String name) {
        return names().stream().anyMatch(name::equalsIgnoreCase);
    }

    void beginFile(String path) {
        file++;
        fileStem = path.replaceFirst("^.*[/\\\\]", "").replaceFirst("(\\.\\p{Alpha}\\w{0,3})+$", "");
        ofFile.clear();
    }

    /** A file with one channel also goes by its own name. */
    void endFile() {
        if (ofFile.size() != 1) return;
        offer(fileStem, ofFile.get(0));
        if (listed.size() < MOST_LISTED) listed.add(fileStem);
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
        matches.forEach((asked, fits) -> {
            int start = name.length() - asked.length();
            if (!name.regionMatches(true, start, asked, 0, asked.length())
                    || (start > 0 && name.charAt(start - 1) != '.')) return;
            Fit fit = Fit.values()[(start > 0 ? 2 : 0) + (name.endsWith(asked) ? 0 : 1)];
            Map<Place, String> places = fits.computeIfAbsent(fit, unused -> new LinkedHashMap<>());
            if (places.size() < 2) places.putIfAbsent(place, name);
        });
    }

    List<Probe> probes() {
        List<Probe> probes = new ArrayList<>();
        for (String name : wanted) {
            Probe probe = find(name)
                    .map(place -> new Probe(place, Optional.empty()))
                    .or(() -> splits(name)
                            .flatMap(parts -> find(parts.get(0))
                                    .flatMap(plus ->
                                            find(parts.get(1)).map(minus -> new Probe(plus, Optional.of(minus))))
                                    .stream())
                            .findFirst())
                    .orElseThrow(() -> missing(name));
            for (int i = 0; i < probes.size(); i++) {
                if (probes.get(i).places().anyMatch(place -> probe.places().anyMatch(place::equals)))
                    throw new InputException(source + ": " + quote(wanted.get(i)) + " and " + quote(name)
                            + " are the same channel; each pair needs its own");
            }
            probes.add(probe);
        }
        return probes;
    }

    private Optional<Place> find(String name) {
        return matches.getOrDefault(name, Map.of()).values().stream()
                .findFirst()
                .map(places -> {
                    if (places.size() == 1) return places.keySet().iterator().next();
                    throw new InputException(source + ": " + quote(name) + " names more than one channel, such as "
                            + String.join(" and ", places.values()) + "; give a name that only one has"
                            + (file > 0 ? ", such as its file's" : ""));
                });
    }

    private InputException missing(String name) {
        String more = channels > MOST_LISTED ? " and " + (channels - MOST_LISTED) + " more" : "";
        return new InputException(source + ": there is no channel " + quote(name)
                + (listed.isEmpty() ? ", nor any other" : "; the channels are " + String.join(", ", listed) + more));
    }
}
