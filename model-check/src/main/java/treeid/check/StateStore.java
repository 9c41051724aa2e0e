package treeid.check;

/** Packed states, numbered in order of arrival and found again through an open hash table. */
final class StateStore {
    private final Ints halves = new Ints();
    /** Where each state ends, in words. Empty for as long as all states have one width. */
    private final Ints ends = new Ints();

    private int[] slots = new int[1024];
    private int width;
    private int size;

    int size() {
        return size;
    }

    /** The number of a state, which is added if it is new. */
    int intern(long[] state) {
        int slot = hash(state) & (slots.length - 1);
        for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            if (holds(slots[slot] - 1, state)) return slots[slot] - 1;
        }
        append(state);
        slots[slot] = size;
        if (size > slots.length / 4 * 3) rehash();
        return size - 1;
    }

    long[] get(int number) {
        int start = start(number);
        long[] state = new long[start(number + 1) - start];
        for (int i = 0; i < state.length; i++) state[i] = word(start + i);
        return state;
    }

    /** Frees the hash table; nothing can be added afterwards. */
    void seal() {
        slots = new int[0];
    }

    private void append(long[] state) {
        if (size == 0) width = state.length;
        if (state.length != width && ends.size() == 0) {
            for (int i = 1; i <= size; i++) ends.add(i * width);
        }
        for (long word : state) {
            halves.add((int) (word >>> Integer.SIZE));
            halves.add((int) word);
        }
        if (ends.size() > 0) ends.add(halves.size() / 2);
        size++;
    }

    private int start(int number) {
        return ends.size() == 0 || number == 0 ? number * width : ends.get(number - 1);
    }

    private long word(int index) {
        return (long) halves.get(2 * index) << Integer.SIZE | Integer.toUnsignedLong(halves.get(2 * index + 1));
    }

    private boolean holds(int number, long[] state) {
        int start = start(number);
        if (start(number + 1) - start != state.length) return false;
        for (int i = 0; i < state.length; i++) {
            if (word(start + i) != state[i]) return false;
        }
        return true;
    }

    private void rehash() {
        if (slots.length == 1 << 30) throw new TableFull("more states than a table can hold");
        slots = new int[2 * slots.length];
        for (int number = 0; number < size; number++) {
            int slot = hash(get(number)) & (slots.length - 1);
            while (slots[slot] != 0) slot = (slot + 1) & (slots.length - 1);
            slots[slot] = number + 1;
        }
    }

    private static int hash(long[] state) {
        long hash = state.length;
        for (long word : state) {
            hash = (hash ^ word) * 0x9E3779B97F4A7C15L;
            hash = (hash ^ hash >>> 32) * 0xBF58476D1CE4E5B9L;
            hash ^= hash >>> 29;
        }
        return (int) hash;
    }
}
