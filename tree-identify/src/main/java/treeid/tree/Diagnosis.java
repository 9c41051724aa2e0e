package treeid.tree;

import java.util.List;

/** Why a bus elected no root, in words, and what to do about it. */
public final class Diagnosis {

    private final String cause;
    private final List<String> details;
    private final String advice;

    Diagnosis(String cause, List<String> details, String advice) {
        this.cause = cause;
        this.details = List.copyOf(details);
        this.advice = advice;
    }

    /** One sentence, without a capital or a full stop. */
    public String cause() {
        return cause;
    }

    /** Further facts, a line each. */
    public List<String> details() {
        return details;
    }

    public String advice() {
        return advice;
    }
}
