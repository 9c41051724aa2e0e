package treeid.check;

import java.util.Arrays;

/** A list of values from 0 to 255. */
final class ByteList {
    private byte[] values = new byte[256];
    private int size;
    private int bound;

    void add(int value) {
        if (value >>> Byte.SIZE != 0) throw new IllegalArgumentException(value + " is not an index from 0 to 255");
        if (size == values.length) values = Arrays.copyOf(values, (int) Math.min(Integer.MAX_VALUE - 8, size * 5L / 4));
        values[size++] = (byte) value;
        bound = Math.max(bound, value + 1);
    }

    int get(int index) {
        return values[index] & 0xFF;
    }

    /** The length that a table needs if these are its indices. */
    int bound() {
        return bound;
    }
}
