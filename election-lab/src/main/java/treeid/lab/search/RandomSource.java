package treeid.lab.search;

/** The source of a step's random values: a seed, a trace, or an enumeration of every possibility. */
public interface RandomSource {
    /** From 1 to {@code range}. */
    int draw(int range);

    /** True with the given chance. It is stored as the draw 1, and false as 2. */
    boolean toss(double chance);
}
