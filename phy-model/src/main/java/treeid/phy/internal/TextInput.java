package treeid.phy.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;

/**
 * A user's file or stream as UTF-8 without a byte-order mark. A mark may say that it is UTF-16, and a name that ends in
 * .gz that it is packed; nothing is guessed. A read returns what has arrived, so a pipe can be followed as it is written.
 */
public final class TextInput implements Closeable {
    /** Stands for {@code -} among the files that a command reads. */
    public static final Path STANDARD_INPUT = Path.of("/dev/stdin");

    private static final int BUFFER_SIZE = 1 << 16;

    private final InputStream utf8;

    private TextInput(InputStream bytes) throws IOException {
        BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        ByteOrderMark mark = marked.getBOM();
        utf8 = mark == null || mark.equals(ByteOrderMark.UTF_8)
                ? marked
                : new Recoded(new InputStreamReader(marked, mark.getCharsetName()));
    }

    /** Reads a stream, which stays open. */
    public static TextInput of(InputStream in) throws IOException {
        return new TextInput(CloseShieldInputStream.wrap(in));
    }

    public static TextInput open(Path file) throws IOException {
        InputStream in = Files.newInputStream(file);
        try {
            return new TextInput(file.toString().toLowerCase(Locale.ROOT).endsWith(".gz") ? new Unpacked(in) : in);
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    /** Opens the file that a user named, or for {@code -} the given stream. */
    public static TextInput open(String name, InputStream standardInput) throws IOException {
        return name.equals("-") ? of(standardInput) : open(FileNames.path(name));
    }

    /** The file that {@link #open(String, InputStream)} reads. */
    public static Path path(String name) {
        return name.equals("-") ? STANDARD_INPUT : FileNames.path(name);
    }

    public InputStream utf8() {
        return utf8;
    }

    /** All of the text, or nothing if it has more bytes than this once it is unpacked and in UTF-8. */
    public Optional<String> text(int maxBytes) throws IOException {
        byte[] bytes = utf8.readNBytes(maxBytes + 1);
        return bytes.length > maxBytes ? Optional.empty() : Optional.of(new String(bytes, UTF_8));
    }

    @Override
    public void close() throws IOException {
        utf8.close();
    }

    /** A stream that is read in blocks. None is said to be waiting, so no reader holds text back to ask for more. */
    private abstract static class Blocks extends InputStream {
        @Override
        public abstract int read(byte[] buffer, int offset, int length) throws IOException;

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }
    }

    /** Puts gzip's faults into words; some of them have no message at all. */
    private static final class Unpacked extends Blocks {
        private final InputStream gzip;

        Unpacked(InputStream packed) throws IOException {
            // Java looks for a further member only if bytes are said to be waiting, which a named pipe cannot say.
            InputStream members = new FilterInputStream(packed) {
                @Override
                public int available() {
                    return 1;
                }
            };
            try {
                gzip = new GZIPInputStream(members, BUFFER_SIZE);
            } catch (EOFException e) {
                throw cutShort(e);
            } catch (ZipException e) {
                throw new IOException("its name ends in .gz, but it is not gzip data; if it is text, rename it", e);
            }
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            try {
                return gzip.read(buffer, offset, length);
            } catch (EOFException e) {
                throw cutShort(e);
            } catch (ZipException e) {
                throw new IOException("the gzip data is damaged (" + e.getMessage() + ")", e);
            }
        }

        private static IOException cutShort(EOFException cause) {
            return new IOException("the gzip data is cut short", cause);
        }

        @Override
        public void close() throws IOException {
            gzip.close();
        }
    }

    /** Characters as UTF-8. Commons IO's ReaderInputStream would wait to fill its buffer, and so stall a live log. */
    private static final class Recoded extends Blocks {
        private final Reader reader;
        private final char[] chars = new char[BUFFER_SIZE];
        private ByteArrayInputStream pending = new ByteArrayInputStream(new byte[0]);

        Recoded(Reader reader) {
            this.reader = reader;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            if (length == 0) return 0;
            if (pending.available() == 0) {
                // A decoder never parts the halves of a surrogate pair.
                int count = reader.read(chars);
                if (count < 0) return -1;
                pending = new ByteArrayInputStream(new String(chars, 0, count).getBytes(UTF_8));
            }
            return pending.read(buffer, offset, length);
        }

        @Override
        public void close() throws IOException {
            reader.close();
        }
    }
}
