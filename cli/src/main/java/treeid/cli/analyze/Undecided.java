package treeid.cli.analyze;

import java.util.function.Supplier;
import treeid.contention.analysis.Detail;
import treeid.contention.analysis.LimitException;
import treeid.contention.analysis.Timing;

/** A limit that the analysis met, with the advice that suits the question which met it. */
final class Undecided extends RuntimeException {
    private static final long serialVersionUID = 1;

    private Undecided(LimitException limit, String advice) {
        super(limit.getMessage() + "; " + advice, limit);
    }

    static <T> T advising(String advice, Supplier<T> question) {
        try {
            return question.get();
        } catch (LimitException e) {
            throw new Undecided(e, advice);
        }
    }

    static String moreStates(ModelRequest request) {
        return request.question().maxStates() < Question.MOST_STATES ? ", or raise " + Question.MAX_STATES : "";
    }

    /** Offers the abstract model only where it is not in use, and can be trusted. */
    static String smallerModel(ModelRequest request) {
        Timing timing = request.timing();
        boolean trusted = !timing.delayBridgesGap() && !timing.delayOutlastsWait();
        return request.detail() == Detail.FULL && trusted ? ", or try --model abstract" : "";
    }
}
