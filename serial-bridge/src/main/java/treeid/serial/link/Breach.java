package treeid.serial.link;

/** A rig broke a rule of the link. */
final class Breach extends RuntimeException {
    private static final long serialVersionUID = 1;

    Breach(String expected, String saw) {
        super("expected " + expected + "; saw " + saw, null, false, false);
    }
}
