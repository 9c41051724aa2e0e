package treeid.contention.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.UUID;
import treeid.phy.bus.BackoffRule;
import treeid.phy.bus.Setting;

/** The steps that the digests of every checkpoint format share. */
final class Digests {
    private Digests() {}

    static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every Java has SHA-256", e);
        }
    }

    static byte[] line(Object... values) {
        return Arrays.toString(values).getBytes(UTF_8);
    }

    /** A rule from a file counts by its text, wherever the file lies. */
    static String text(Setting.Value<?> value) {
        return value.value() instanceof BackoffRule.JavaFile file ? file.text() : value.text();
    }

    static UUID shortened(MessageDigest digest) {
        ByteBuffer bytes = ByteBuffer.wrap(digest.digest());
        return new UUID(bytes.getLong(), bytes.getLong());
    }
}
