package treeid.diagnostics.audit;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import treeid.support.FileNames;

/** The list of resets, in a temporary file, so that memory does not grow with the recording. */
final class ResetLog implements Iterable<AuditedReset>, AutoCloseable {
    private static final long NO_WAIT = -1;

    private final FileChannel file;
    private final DataOutputStream out;
    private long size;

    ResetLog() {
        try {
            Path path = Files.createTempFile("treeid-resets-", ".tmp");
            file = FileChannel.open(
                    path, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw fault(e);
        }
        out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file)));
    }

    void add(AuditedReset reset) {
        try {
            out.writeUTF(reset.kind().name());
            out.writeLong(reset.startPs());
            out.writeLong(reset.lengthPs());
            out.writeLong(reset.rounds());
            out.writeUTF(reset.parent().map(End::name).orElse(""));
            out.writeInt(reset.waitsPs().size());
            for (Map<End, Long> round : reset.waitsPs()) {
                for (End end : End.values()) out.writeLong(round.getOrDefault(end, NO_WAIT));
            }
            size++;
        } catch (IOException e) {
            throw fault(e);
        }
    }

    long size() {
        return size;
    }

    /** Only one may be in use at a time, and nothing may be added after it. */
    @Override
    public Iterator<AuditedReset> iterator() {
        try {
            out.flush();
            DataInputStream in =
                    new DataInputStream(new BufferedInputStream(Channels.newInputStream(file.position(0))));
            return LongStream.range(0, size).mapToObj(index -> read(in)).iterator();
        } catch (IOException e) {
            throw fault(e);
        }
    }

    private static AuditedReset read(DataInputStream in) {
        try {
            AuditedReset.Kind kind = AuditedReset.Kind.valueOf(in.readUTF());
            long startPs = in.readLong();
            long lengthPs = in.readLong();
            long rounds = in.readLong();
            Optional<End> parent =
                    Optional.of(in.readUTF()).filter(name -> !name.isEmpty()).map(End::valueOf);
            List<Map<End, Long>> waitsPs = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                Map<End, Long> round = new EnumMap<>(Map.of(End.NEAR, in.readLong(), End.FAR, in.readLong()));
                round.values().removeIf(ps -> ps == NO_WAIT);
                waitsPs.add(round);
            }
            return new AuditedReset(kind, startPs, lengthPs, rounds, waitsPs, parent);
        } catch (IOException e) {
            throw fault(e);
        }
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw fault(e);
        }
    }

    private static UncheckedIOException fault(IOException cause) {
        return new UncheckedIOException(new IOException(
                "cannot keep the list of resets in a temporary file: " + FileNames.reason(cause), cause));
    }
}
