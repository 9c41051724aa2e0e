package treeid.contention.sweep;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.UUID;
import treeid.phy.bus.BackoffRule;
import treeid.phy.bus.Setting;

/** A SHA-256 digest of lines of values, as checkpoints of every format make it. */
final class Digest {
    private final MessageDigest sha256;

    Digest() {
        try {
            sha256 = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every Java has SHA-256", e);
        }
    }

    /** A rule from a file counts by its text, wherever the file lies. */
    static String text(Setting.Value<?> value) {
        return value.value() instanceof BackoffRule.JavaFile file ? file.text() : value.text();
    }

    Digest line(Object... values) {
        return bytes(Arrays.toString(values).getBytes(StandardCharsets.UTF_8));
    }

    Digest bytes(byte... bytes) {
        sha256.update(bytes);
        return this;
    }

    UUID shortened() {
        ByteBuffer bytes = ByteBuffer.wrap(sha256.digest());
        return new UUID(bytes.getLong(), bytes.getLong());
    }
}
