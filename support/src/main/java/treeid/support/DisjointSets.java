package treeid.support;

import java.util.Arrays;

/** Which of the numbers 0 to n - 1 have been joined. */
public final class DisjointSets {
    private final int[] leader;

    public DisjointSets(int size) {
        leader = new int[size];
        Arrays.setAll(leader, i -> i);
    }

    /** The least member of the set. */
    public int find(int member) {
        int at = member;
        while (leader[at] != at) {
            leader[at] = leader[leader[at]];
            at = leader[at];
        }
        return at;
    }

    /** Returns false if the two were in one set already. */
    public boolean join(int a, int b) {
        int first = find(a);
        int second = find(b);
        leader[Math.max(first, second)] = Math.min(first, second);
        return first != second;
    }
}
