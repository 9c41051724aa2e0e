package treeid.support;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;

/**
 * Opens a user's file or stream as text. It is UTF-8 unless a byte-order mark says UTF-16, and packed if its name ends in
 * .gz; nothing is guessed. A read returns what has arrived, so a pipe can be followed as it is written.
 */
public final class TextInput {
    private TextInput() {}

    /** Reads a stream, which stays open. */
    public static Reader of(InputStream in) throws IOException {
        return decoded(CloseShieldInputStream.wrap(in));
    }

    public static Reader open(Path file) throws IOException {
        InputStream in = Files.newInputStream(file);
        try {
            return decoded(file.toString().toLowerCase(Locale.ROOT).endsWith(".gz") ? unpacked(in) : in);
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    /** Opens the file that a user named, or for {@code -} the given stream. */
    public static Reader open(String name, InputStream standardInput) throws IOException {
        return name.equals("-") ? of(standardInput) : open(FileNames.path(name));
    }

    /** The file that {@link #open(String, InputStream)} reads. */
    public static Path path(String name) {
        return FileNames.path(name.equals("-") ? "/dev/stdin" : name);
    }

    /** All of the text, or nothing if it has more characters than this. */
    public static Optional<String> readAll(Reader in, int maxChars) throws IOException {
        List<String> pieces = new ArrayList<>();
        char[] buffer = new char[1 << 16];
        long length = 0;
        for (int count; (count = IOUtils.read(in, buffer)) > 0; pieces.add(new String(buffer, 0, count))) {
            length += count;
            if (length > maxChars) return Optional.empty();
        }
        return Optional.of(String.join("", pieces));
    }

    private static Reader decoded(InputStream bytes) throws IOException {
        BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        return new InputStreamReader(marked, Objects.requireNonNullElse(marked.getBOMCharsetName(), "UTF-8"));
    }

    /** Java looks for a further gzip member only if bytes are said to be waiting, which a named pipe cannot say. */
    private static InputStream unpacked(InputStream packed) throws IOException {
        InputStream members = new FilterInputStream(packed) {
            @Override
            public int available() {
                return 1;
            }
        };
        try {
            return new GZIPInputStream(members, 1 << 16);
        } catch (ZipException e) {
            throw new IOException("its name ends in .gz, but it is not gzip data; if it is text, rename it", e);
        }
    }
}
