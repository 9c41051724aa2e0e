package treeid.phy.engine;

/** Why a run ended. */
public enum Stop {
    /** Every node is {@linkplain NodeHistory#pastTreeIdentify past tree identify}, with however many roots. */
    GOAL,
    /** Nothing is on its way and no timer runs, MAX_ARB_STATE_TIME aside. */
    REST,
    /** The bus was still busy at the time limit. */
    TIME_LIMIT
}
