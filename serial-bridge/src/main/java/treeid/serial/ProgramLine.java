package treeid.serial;

/** A line with a program at its far end, so that no power, wiring or baud rate is to blame for a fault. */
interface ProgramLine extends Line {
    /** False while the program has yet to open its end. */
    default boolean attached() {
        return true;
    }
}
