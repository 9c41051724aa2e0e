package treeid.check;

/** Which end of the range over all schedulers is wanted. */
public enum Extreme {
    LEAST,
    GREATEST;

    double pick(double one, double other) {
        return (this == LEAST ? other < one : other > one) ? other : one;
    }
}
