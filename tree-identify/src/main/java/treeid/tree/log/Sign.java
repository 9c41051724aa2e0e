package treeid.tree.log;

/** What a driver's message shows about the bus. */
enum Sign {
    /** Nothing that bears on the verdict. */
    NONE(false),
    CARD_ADDED(false),
    /** The driver made a device for the card itself. */
    HOST_FOUND(false),
    /** The driver made a device, which may be the card itself. */
    DEVICE_MADE(false),
    /** Another node answered. */
    DEVICE_FOUND(false),
    DEVICE_LEFT(false),
    /** The bus has at least so many nodes. */
    NODES(false),
    ALONE(false),
    /** Something happened that leaves the state of the bus open. */
    DOUBT(false),
    CARD_FAULT(true),
    BAD_SELF_IDS(true),
    TOO_MANY_NODES(true),
    GAPS_MAY_DIFFER(true),
    NO_ANSWER(true),
    /** An error whose cause the line does not tell. */
    ERROR(true),
    /** Harmless unless it goes on. */
    RESETS_OVERLAP(true),
    RESET_LOOP(true);

    final boolean isError;

    Sign(boolean isError) {
        this.isError = isError;
    }
}
