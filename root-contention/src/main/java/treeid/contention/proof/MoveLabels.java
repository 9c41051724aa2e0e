package treeid.contention.proof;

/** What a choice of the model stands for: a throw, or some ticks that do or do not count towards the election's time. */
final class MoveLabels {
    static final int INSTANT = 0;
    static final int THROW = 127;
    static final int COUNT = 256;

    /** Up to here every number of ticks has a label, and beyond it the powers of two. */
    private static final int EVERY_UP_TO = 100;

    private static final int FIRST_POWER = 7;
    private static final int LAST_POWER = 30;
    private static final int COUNTED = 128;

    private MoveLabels() {}

    /** The most ticks, of those given, that one label can stand for. */
    static int piece(long ticks) {
        return ticks < 1 << FIRST_POWER
                ? (int) Math.min(ticks, EVERY_UP_TO)
                : (int) Long.highestOneBit(Math.min(ticks, 1 << LAST_POWER));
    }

    static int of(int piece, boolean counted) {
        int index = piece <= EVERY_UP_TO ? piece : EVERY_UP_TO + 1 + Integer.numberOfTrailingZeros(piece) - FIRST_POWER;
        return index + (counted ? COUNTED : 0);
    }

    static int ticks(int label) {
        int index = label == THROW ? 0 : label % COUNTED;
        return index <= EVERY_UP_TO ? index : 1 << Math.min(LAST_POWER, index - EVERY_UP_TO - 1 + FIRST_POWER);
    }

    static int electionTicks(int label) {
        return label < COUNTED ? 0 : ticks(label);
    }
}
