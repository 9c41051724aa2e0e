package treeid.serial.monitor;

import treeid.support.Words;

/** What a rule rests on, as the manual's model page marks it. The standard's text was not at hand. */
public enum Certainty {
    GOOD("found in published models or data sheets"),
    RETOLD("found in one second-hand account of the standard"),
    DERIVED("follows from other rules"),
    RECALLED("from memory of the standard, and no source confirms it"),
    PROTOCOL("treeid's rig protocol asks for it");

    private final String meaning;

    Certainty(String meaning) {
        this.meaning = meaning;
    }

    /** The word and what it means, such as "derived (follows from other rules)". */
    public String explained() {
        return Words.word(this) + " (" + meaning + ")";
    }
}
