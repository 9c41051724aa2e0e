package treeid.serial.protocol;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The link beneath a greeted rig, for those who test it with requests of their own. */
public interface RequestLink {
    /** As many copies of a request as the time-out allows; silence is then a fault of the link. */
    int UNTIL_TIMEOUT = Integer.MAX_VALUE;

    /** What ERROR 1 means after the greeting. */
    String REBOOTED = "the rig rebooted in mid-run; check its power and its watchdog";

    /** The reply, if one came, and the first few other frames. Late replies to copies of the last request are left out. */
    record Answer(@Nullable Message reply, List<Message> others) {}

    /** One more than that of the last request. */
    int nextSequence();

    /** Sends some bytes once, and then the request until a frame passes for its reply or the copies are used up. */
    Answer ask(byte[] before, Message request, Predicate<Message> isReply, int mostCopies);

    /** The first frame since the greeting that answered nothing, outside {@link #ask}. */
    Optional<Message> firstUnasked();

    /** How many of the rig's frames lacked their opening zero. */
    long unopenedFrames();

    /** Words a fault of this link, which has then failed. */
    UncheckedIOException fault(String cause);

    boolean failed();
}
