package treeid.diagnostics.log;

/** What a driver's message shows about the bus. */
enum Symptom {
    /** Nothing that bears on the verdict. */
    NONE(false),
    CARD_ADDED(false),
    USES_MSI(false),
    /** The driver made a device for the card itself. */
    HOST_FOUND(false),
    /** The driver made a device, which may be the card itself. */
    DEVICE_MADE(false),
    /** Another node has come, and answered. */
    DEVICE_FOUND(false),
    /** A device that was there answers again, as after a reset. */
    DEVICE_ANSWERS(false),
    DEVICE_LEFT(false),
    /** The bus has at least so many nodes. */
    NODES(false),
    ALONE(false),
    /** Something happened that leaves the state of the bus open. */
    DOUBT(false),
    /** A reset has begun, in a kind of log that would also show its end. */
    RESET_BEGUN(false),
    RESET_ENDED(false),
    CARD_FAULT(true),
    BAD_SELF_IDS(true),
    TOO_MANY_NODES(true),
    GAPS_MAY_DIFFER(true),
    NO_ANSWER(true),
    /** A transfer to a device that had been found. */
    TRANSFER_FAILED(true),
    /** An error whose cause the line does not tell. */
    ERROR(true),
    /** Harmless unless it goes on. */
    RESETS_OVERLAP(true),
    RESET_LOOP(true);

    final boolean isError;

    Symptom(boolean isError) {
        this.isError = isError;
    }

    DriverMessage saying(String explanation) {
        return new DriverMessage(this, explanation, 0, "", false, false, "");
    }
}
