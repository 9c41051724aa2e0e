package treeid.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** An open output. A regular file changes only when this is committed. Every fault is an {@link OutputFault}. */
public final class OutputFile {
    /** Text for a file. */
    @FunctionalInterface
    public interface Content {
        void writeTo(Writer out) throws IOException;
    }

    private interface Action {
        void run() throws IOException;
    }

    private final String name;
    private final OutputStream bytes;
    private final Writer text;
    private final @Nullable Draft draft;
    private final Action release;
    private @Nullable Terminal toldOfPartial;

    private OutputFile(String name, OutputStream stream, @Nullable Draft draft, Action release) {
        this.name = name;
        this.draft = draft;
        this.release = release;
        bytes = new OutputStream() {
            @Override
            public void write(int octet) {
                attempt(() -> stream.write(octet));
            }

            @Override
            public void write(byte[] octets, int from, int length) {
                attempt(() -> stream.write(octets, from, length));
            }
        };
        text = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8), 1 << 16);
    }

    /** One of the standard streams, which stays open. */
    static OutputFile shared(String name, OutputStream stream) {
        return new OutputFile(name, stream, null, () -> {});
    }

    static OutputFile direct(String name, OutputStream stream) {
        return new OutputFile(name, stream, null, stream::close);
    }

    static OutputFile drafted(String name, Draft draft) {
        return new OutputFile(name, draft.stream(), draft, draft::discard);
    }

    public String name() {
        return name;
    }

    public Writer writer() {
        return text;
    }

    /** In place of {@link #writer}, with no buffer. */
    public OutputStream stream() {
        return bytes;
    }

    public void append(Content content) {
        attempt(() -> content.writeTo(text));
    }

    public void write(Content content) {
        append(content);
        commit();
    }

    public void write(byte[] content) {
        write(out -> bytes.write(content));
    }

    public void commit() {
        if (toldOfPartial != null) {
            keepPartial(toldOfPartial);
            return;
        }
        Interruption.check();
        attempt(text::flush);
        if (draft != null) attempt(draft::commit);
    }

    /** Keeps what was written before a rig failed, but never in the place of an older file, and says where it is. */
    public void keepPartial(Terminal terminal) {
        Interruption.check();
        attempt(text::flush);
        if (draft != null)
            attempt(() -> terminal.warn(draft.keepPartial() + " is partial: it holds what came before the fault"));
    }

    void markPartial(Terminal terminal) {
        toldOfPartial = terminal;
    }

    /** Drops the draft, unless it was committed. */
    void close() {
        attempt(release);
    }

    private void attempt(Action action) {
        try {
            action.run();
        } catch (IOException e) {
            throw new OutputFault(name, e);
        }
    }
}
