package treeid.serial.link;

import java.nio.ByteBuffer;
import treeid.serial.protocol.Message;

/** A rig broke a rule of the link. */
final class Breach extends RuntimeException {
    Breach(String expected, String saw) {
        super("expected " + expected + "; saw " + saw, null, false, false);
    }

    Breach(String expected, Message saw) {
        this(expected, describe(saw));
    }

    static String describe(Message frame) {
        ByteBuffer body = frame.body();
        return frame.type() == Message.ERROR && body.remaining() == 1
                ? "ERROR " + (body.get() & 0xFF)
                : "the message " + frame;
    }
}
