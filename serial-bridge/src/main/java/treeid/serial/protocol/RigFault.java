package treeid.serial.protocol;

import java.io.IOException;
import java.io.UncheckedIOException;

/** A rig, its link or its capture failed. Callers see an {@link UncheckedIOException} whose cause is worded for users. */
public final class RigFault {
    private RigFault() {}

    public static UncheckedIOException of(String source, String cause) {
        return new UncheckedIOException(new IOException(source + ": " + cause));
    }
}
