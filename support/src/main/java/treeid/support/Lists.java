package treeid.support;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The list operations that Java lacks. Each keeps the order of its items. */
public final class Lists {
    private Lists() {}

    @SafeVarargs
    public static <T> List<T> concat(Collection<? extends T>... parts) {
        List<T> all = new ArrayList<>();
        for (Collection<? extends T> part : parts) all.addAll(part);
        return List.copyOf(all);
    }

    /** The items that have each key. */
    public static <T, K> Map<K, List<T>> grouped(Collection<T> items, Function<? super T, K> key) {
        return items.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }

    /** The value that all items have, if there is just one. */
    public static <T, V> Optional<V> common(Collection<T> items, Function<? super T, V> value) {
        List<V> values = items.stream().map(value).distinct().limit(2).toList();
        return values.size() == 1 ? Optional.of(values.get(0)) : Optional.empty();
    }
}
