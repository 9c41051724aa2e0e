package treeid.lab.search;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import treeid.lab.Verification.Limit;

/** Gives values small numbers, in the order in which they are first seen. */
public final class Numbering<T> {

    private final Map<T, Integer> numbers = new HashMap<>();
    private final List<T> values = new ArrayList<>();
    private final int limit;

    public Numbering(int limit) {
        this.limit = limit;
    }

    public int of(T value) {
        Integer known = numbers.get(value);
        if (known != null) return known;
        if (values.size() == limit) throw new LimitMet(Limit.ENCODING);
        numbers.put(value, values.size());
        values.add(value);
        return values.size() - 1;
    }

    public T get(int number) {
        return values.get(number);
    }

    public int size() {
        return values.size();
    }
}
