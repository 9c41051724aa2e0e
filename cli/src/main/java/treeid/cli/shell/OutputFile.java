package treeid.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import treeid.phy.internal.FileNames;

/** A file that is written whole or not at all: it grows beside its place, and moves in when committed. */
public final class OutputFile {
    /** Text for a file. */
    @FunctionalInterface
    public interface Content {
        void writeTo(Writer out) throws IOException;
    }

    private record Move(Path draft, Path target) {}

    private final String name;
    private final OutputStream bytes;
    private final Writer text;
    private final @Nullable Move move;

    private OutputFile(String name, OutputStream bytes, @Nullable Move move) {
        this.name = name;
        this.bytes = bytes;
        this.move = move;
        text = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8), 1 << 16);
    }

    /** A device or a pipe, which cannot be replaced and so is written as it is. */
    static OutputFile direct(String name, OutputStream stream) {
        return new OutputFile(name, stream, null);
    }

    static OutputFile replacing(String name, Path target) throws IOException {
        Path draft = target.resolveSibling(
                ".treeid-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".part");
        OutputStream stream = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW);
        draft.toFile().deleteOnExit();
        if (Files.exists(target)
                && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
        }
        return new OutputFile(name, stream, new Move(draft, target));
    }

    public String name() {
        return name;
    }

    /** For a writer that streams into the file, and whose faults pass through {@link #fault}. */
    public Writer writer() {
        return text;
    }

    public void append(Content content) {
        try {
            content.writeTo(text);
        } catch (IOException e) {
            throw fault(name, e);
        }
    }

    public void write(Content content) {
        append(content);
        commit();
    }

    public void write(byte[] content) {
        write(out -> bytes.write(content));
    }

    public void commit() {
        append(out -> {
            out.flush();
            if (move == null) return;
            out.close();
            Files.move(move.draft(), move.target(), StandardCopyOption.ATOMIC_MOVE);
        });
    }

    /** Drops the draft, unless it was committed. */
    void discard() {
        if (move == null) return;
        append(out -> {
            bytes.close();
            Files.deleteIfExists(move.draft());
        });
    }

    public static UncheckedIOException fault(String name, IOException cause) {
        return new UncheckedIOException(
                new IOException("cannot write " + name + ": " + FileNames.reason(cause), cause));
    }
}
