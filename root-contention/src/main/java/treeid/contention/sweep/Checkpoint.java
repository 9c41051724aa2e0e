package treeid.contention.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import treeid.support.InputException;

/**
 * An append-only file of how far each point has got. It is valid up to its last whole record, so a sweep can be killed
 * at any moment. The manual gives the format.
 */
public final class Checkpoint implements Closeable {
    private static final byte[] MAGIC = "treeid checkpoint\n".getBytes(UTF_8);
    private static final int FORMAT = 2;
    private static final int KEY_BYTES = 16;
    private static final int HEADER_BYTES = MAGIC.length + Integer.BYTES + Long.BYTES + KEY_BYTES;
    private static final int MAX_RECORD_BYTES = 1 << 24;
    private static final long SECOND_NS = 1_000_000_000;

    private final Path path;
    private final RandomAccessFile file;
    private final ExperimentDigests digests;
    private final Map<UUID, Long> latestOffsets = new HashMap<>();
    private final long openedNs = System.nanoTime();
    private long syncedNs = openedNs;

    /** What a file's header says before its digest. */
    public record Origin(int format, long seed) {
        /** Whether it was begun when the defaults were {@link BusSettings#ideal}, so that it goes on only with those. */
        public boolean hasIdealDefaults() {
            return format == 1;
        }
    }

    private Checkpoint(Path path, int format) throws IOException {
        digests = new ExperimentDigests(format);
        this.path = path;
        file = new RandomAccessFile(path.toFile(), "rw");
    }

    /** Empty if there is no file, or nothing in it yet. */
    public static Optional<Origin> originOf(Path path) throws IOException {
        if (!Files.exists(path)) return Optional.empty();
        if (!Files.isRegularFile(path)) throw foreign(path);
        try (InputStream in = Files.newInputStream(path)) {
            byte[] header = in.readNBytes(HEADER_BYTES);
            int known = Math.min(header.length, MAGIC.length);
            if (!Arrays.equals(header, 0, known, MAGIC, 0, known)) throw foreign(path);
            ByteBuffer fields = ByteBuffer.wrap(header).position(known);
            int format = fields.remaining() < Integer.BYTES ? FORMAT : fields.getInt();
            if (format < 1 || format > FORMAT) {
                throw new InputException(path + " is a checkpoint of format " + format
                        + ", and this treeid reads formats up to " + FORMAT + "; use a newer treeid");
            }
            return header.length < HEADER_BYTES ? Optional.empty() : Optional.of(new Origin(format, fields.getLong()));
        }
    }

    private static InputException foreign(Path path) {
        return new InputException(path + " is not a checkpoint, and was left alone; name another file");
    }

    /**
     * Opens or begins the checkpoint of a sweep, and drops a torn last record.
     *
     * @throws InputException if the file is something else, belongs to another experiment or is in use
     */
    public static Checkpoint open(Path path, Sweep sweep, List<SweepPoint> points) throws IOException {
        if (!sweep.standard() || sweep.keepsRows())
            throw new InputException("a checkpoint cannot restore single trials or other PHYs");
        Optional<Origin> saved = originOf(path);
        int format = saved.map(Origin::format).orElse(FORMAT);
        Checkpoint checkpoint = new Checkpoint(path, format);
        try {
            checkpoint.load(sweep, points, format, saved);
            return checkpoint;
        } catch (IOException | RuntimeException e) {
            checkpoint.close();
            throw e;
        }
    }

    private void load(Sweep sweep, List<SweepPoint> points, int format, Optional<Origin> saved) throws IOException {
        lock();
        ByteBuffer start =
                ByteBuffer.allocate(HEADER_BYTES).put(MAGIC).putInt(format).putLong(sweep.seed());
        byte[] header = put(start, digests.of(sweep, points)).array();
        if (saved.isEmpty()) {
            file.write(header);
            return;
        }
        byte[] found = new byte[HEADER_BYTES];
        file.readFully(found);
        if (!Arrays.equals(found, header)) {
            String difference = saved.get().seed() == sweep.seed()
                    ? "other buses, settings or trials"
                    : "seed " + saved.get().seed();
            throw new InputException(path + " is the checkpoint of another experiment (" + difference
                    + "), and was left alone; repeat its command, or name another file");
        }
        long end = HEADER_BYTES;
        for (ByteBuffer record = read(end); record != null; record = read(end)) {
            latestOffsets.put(new UUID(record.getLong(), record.getLong()), end);
            end = file.getFilePointer();
        }
        file.setLength(end);
    }

    private void lock() throws IOException {
        String busy = path + " is in use by another sweep; wait for it, or name another file";
        try {
            if (file.getChannel().tryLock() == null) throw new InputException(busy);
        } catch (OverlappingFileLockException e) {
            throw new InputException(busy);
        }
    }

    /** The body of the record at an offset, or null if it is not whole. */
    private @Nullable ByteBuffer read(long offset) throws IOException {
        long room = file.length() - offset - 2 * Integer.BYTES;
        if (room < KEY_BYTES) return null;
        file.seek(offset);
        int length = file.readInt();
        int crc = file.readInt();
        if (length < KEY_BYTES || length > Math.min(room, MAX_RECORD_BYTES)) return null;
        byte[] body = new byte[length];
        file.readFully(body);
        return crc(body) == crc ? ByteBuffer.wrap(body) : null;
    }

    /** Null if the task must start afresh. */
    @Nullable
    PointSums saved(Task task) {
        Long offset = latestOffsets.get(digests.of(task));
        if (offset == null) return null;
        try {
            ByteBuffer record = read(offset);
            if (record == null) throw new IOException("it changed while in use");
            byte[] sums = new byte[record.capacity() - KEY_BYTES];
            record.get(KEY_BYTES, sums);
            PointSums saved = PointSums.decode(sums);
            // Format 1 did not play plug events and software.
            if (!saved.whole && task.point().topology().hasLaterEvents()) return null;
            return task.tilted() || saved.knowsCauses() ? saved : null;
        } catch (IOException e) {
            throw fault("read", e);
        }
    }

    /** Whether unfinished tasks should be saved: after 1% of the time so far, from a second to a minute. */
    boolean due() {
        long nowNs = System.nanoTime();
        return nowNs - syncedNs >= Math.max(SECOND_NS, Math.min(60 * SECOND_NS, (nowNs - openedNs) / 100));
    }

    void save(Task task, PointSums prefix) {
        byte[] sums = prefix.encode();
        byte[] body = put(ByteBuffer.allocate(KEY_BYTES + sums.length), digests.of(task))
                .put(sums)
                .array();
        ByteBuffer record = ByteBuffer.allocate(2 * Integer.BYTES + body.length);
        try {
            file.seek(file.length());
            file.write(record.putInt(body.length).putInt(crc(body)).put(body).array());
        } catch (IOException e) {
            throw fault("write", e);
        }
    }

    /** Brings what was saved to the disk. */
    void sync() {
        try {
            file.getFD().sync();
            syncedNs = System.nanoTime();
        } catch (IOException e) {
            throw fault("write", e);
        }
    }

    private UncheckedIOException fault(String verb, IOException cause) {
        String what = "cannot " + verb + " " + path + ": " + cause.getMessage();
        return new UncheckedIOException(
                new IOException(what + "; the same command goes on from what was saved", cause));
    }

    private static ByteBuffer put(ByteBuffer bytes, UUID key) {
        return bytes.putLong(key.getMostSignificantBits()).putLong(key.getLeastSignificantBits());
    }

    private static int crc(byte[] body) {
        CRC32 crc = new CRC32();
        crc.update(body);
        return (int) crc.getValue();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
