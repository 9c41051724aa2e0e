package treeid.check;

import java.util.Arrays;

/** A list of ints in pages, so that growing never needs room for a second copy. */
final class Ints {
    private static final int SHIFT = 13;
    private static final int MASK = (1 << SHIFT) - 1;
    private static final int[] RELEASED = {};

    private int[][] pages = new int[1][];
    private int pageCount;
    private int size;

    int size() {
        return size;
    }

    int get(int index) {
        return pages[index >>> SHIFT][index & MASK];
    }

    void add(int value) {
        if (size == Integer.MAX_VALUE - MASK) throw new TableFull("more entries than an array can hold");
        if (size >>> SHIFT == pageCount) {
            if (pageCount == pages.length) pages = Arrays.copyOf(pages, 2 * pageCount);
            pages[pageCount++] = new int[MASK + 1];
        }
        pages[size >>> SHIFT][size & MASK] = value;
        size++;
    }

    int last() {
        return get(size - 1);
    }

    int pop() {
        return get(--size);
    }

    /** Moves the contents to an array, and gives up the pages. */
    int[] drain() {
        int[] all = new int[size];
        for (int page = 0, at = 0; at < size; page++, at += MASK + 1) {
            System.arraycopy(pages[page], 0, all, at, Math.min(MASK + 1, size - at));
            pages[page] = RELEASED;
        }
        size = 0;
        pageCount = 0;
        return all;
    }
}
