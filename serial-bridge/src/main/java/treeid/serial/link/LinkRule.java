package treeid.serial.link;

import treeid.serial.Rig;
import treeid.support.Words;

/**
 * The rules of the link itself, from docs/rig-protocol.md. They ask nothing of a PHY's reported state, roles or coins.
 *
 * <p>No rule waits for silence. Replies come in order, so the reply to a later request shows that a frame was dropped.
 * Only a rig that leaves a request unanswered costs a dozen retry intervals. A breach that noise could have caused must
 * show twice; on a lossy line a bad frame may also be lost on the way, so that a breach goes unseen.
 *
 * <p>These cannot be tested:
 *
 * <ul>
 *   <li>ERROR 1, and ERROR 3 for a STEP before any POWER_UP. They need a rig that has just started, and the host can
 *       neither restart one nor know that it is fresh.
 *   <li>Whether a short HELLO counts as the last request, and what a HELLO does to the PHY. Rigs were written to a page
 *       that did not say.
 *   <li>A request carried out twice that changes neither a reply, nor the connected ports, nor the drive in R0.
 *   <li>A frame that a rig sends unasked only while the host is idle.
 *   <li>The baud rate and the format of a byte.
 * </ul>
 */
public enum LinkRule {
    GREETING("HELLO is answered whatever its sequence number, version and further bytes"),
    REPEAT("A repeated request gets the same reply, and is not carried out again"),
    FRAMING("A damaged, misshapen or echoed frame is dropped, with no reply and no effect"),
    ERRORS("A bad request gets its ERROR, and leaves the PHY as it was"),

    /** It also recalls any frame that came unasked since the greeting, so it sees most if it is tried last. */
    LOCK_STEP("Each request gets one well-formed reply, and the rig never speaks unasked");

    /** If the rule was kept, the detail is what was tried. Otherwise it is the breach: "expected ...; saw ...". */
    public record Finding(boolean kept, String detail) {}

    private final String text;

    LinkRule(String text) {
        this.text = text;
    }

    /** The check's name. */
    public String label() {
        return "link-" + Words.word(this);
    }

    public String text() {
        return text;
    }

    /**
     * Tries the rule. The rig is then still greeted, and ready for the next power-up.
     *
     * @throws java.io.UncheckedIOException if the link fails
     */
    public Finding tryOn(Rig rig) {
        try {
            String tried = switch (this) {
                case GREETING -> RequestScenes.greeting(rig);
                case REPEAT -> RequestScenes.repeat(rig);
                case FRAMING -> FramingScenes.all(rig);
                case ERRORS -> RequestScenes.errors(rig);
                case LOCK_STEP -> RequestScenes.lockStep(rig);
            };
            return new Finding(true, tried);
        } catch (Breach breach) {
            return new Finding(false, String.valueOf(breach.getMessage()));
        }
    }
}
