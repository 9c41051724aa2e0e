package treeid.serial;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLong;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import treeid.serial.protocol.RigFault;

/**
 * The master side of a new pseudo-terminal, through JNA. When a program that has spoken closes the other side, one read
 * throws an {@link EOFException}, and the line then waits for the next program.
 */
final class PtyLine implements ProgramLine {
    private static final int POLLIN = 1;
    private static final int POLLOUT = 4;
    private static final int POLLHUP = 0x10;
    private static final int READ_TIMEOUT_MS = 100;
    private static final long UNATTACHED_PAUSE_NS = 10_000_000;

    /** More than any system's path or struct termios takes. */
    private static final int BUFFER_BYTES = 1024;

    interface C extends Library {
        int openpty(int[] master, int[] slave, byte[] path, @Nullable Pointer termios, @Nullable Pointer size);

        int tcgetattr(int fd, byte[] termios);

        void cfmakeraw(byte[] termios);

        int tcsetattr(int fd, int when, byte[] termios);

        int poll(byte[] pollFd, NativeLong count, int timeoutMs);

        NativeLong read(int fd, byte[] buffer, NativeLong count);

        NativeLong write(int fd, byte[] buffer, NativeLong count);

        int close(int fd);
    }

    private final C libc;
    private final int master;
    private final String path;

    /** Keeps the descriptor from being closed, and its number reused, under a call. */
    private final ReadWriteLock use = new ReentrantReadWriteLock(true);

    private boolean closed;
    private boolean heard;

    private PtyLine(C libc, int master, String path) {
        this.libc = libc;
        this.master = master;
        this.path = path;
    }

    static Line open(Consumer<String> notes) {
        if (File.separatorChar == '\\')
            throw RigFault.of("pty", "Windows has no pseudo-terminals; use tcp:HOST:PORT or exec:COMMAND");
        PtyLine line;
        try {
            line = make();
        } catch (LinkageError e) {
            throw RigFault.of(
                    "pty",
                    "cannot make a pseudo-terminal here (" + e.getMessage() + "); use tcp:HOST:PORT or exec:COMMAND");
        }
        notes.accept("Waiting for a program to open " + line.path);
        return line;
    }

    private static PtyLine make() {
        // Before glibc 2.34, and on the BSDs, openpty is in libutil, through which libc's own functions are found too.
        C libc = Native.load(inLibc("openpty") ? Platform.C_LIBRARY_NAME : "util", C.class);
        int[] master = {0};
        int[] slave = {0};
        byte[] path = new byte[BUFFER_BYTES];
        if (libc.openpty(master, slave, path, null, null) != 0)
            throw RigFault.of("pty", "the system gives no pseudo-terminal (errno " + Native.getLastError() + ")");
        byte[] termios = new byte[BUFFER_BYTES];
        libc.tcgetattr(slave[0], termios);
        libc.cfmakeraw(termios);
        libc.tcsetattr(slave[0], 0, termios);
        libc.close(slave[0]);
        return new PtyLine(libc, master[0], Native.toString(path));
    }

    private static boolean inLibc(String function) {
        try {
            com.sun.jna.Function.getFunction(Platform.C_LIBRARY_NAME, function);
            return true;
        } catch (UnsatisfiedLinkError e) {
            return false;
        }
    }

    @Override
    public String name() {
        return path;
    }

    @Override
    public boolean attached() {
        try {
            return (poll(POLLIN, 0) & POLLHUP) == 0;
        } catch (IOException closedHere) {
            // There is nothing left to wait for.
            return true;
        }
    }

    @Override
    public int read(byte[] buffer) throws IOException {
        int events = poll(POLLIN, READ_TIMEOUT_MS);
        if (events == 0) return 0;
        NativeLong room = new NativeLong(buffer.length);
        int count = (events & POLLIN) == 0
                ? 0
                : whileOpen(() -> libc.read(master, buffer, room).intValue());
        if (count > 0) {
            heard = true;
            return count;
        }
        if (heard) {
            heard = false;
            throw new EOFException("the program at the far end closed the pseudo-terminal");
        }
        LockSupport.parkNanos(UNATTACHED_PAUSE_NS);
        return 0;
    }

    /** What nobody is there to take is lost, as on a wire. */
    @Override
    public void write(byte[] bytes) throws IOException {
        if (poll(POLLOUT, READ_TIMEOUT_MS) == POLLOUT)
            whileOpen(() ->
                    libc.write(master, bytes, new NativeLong(bytes.length)).intValue());
    }

    /** The events that came, or 0. */
    private int poll(int events, int timeoutMs) throws IOException {
        ByteBuffer pollFd = ByteBuffer.allocate(8).order(ByteOrder.nativeOrder());
        byte[] bytes = pollFd.putInt(master).putShort((short) events).array();
        return whileOpen(() -> libc.poll(bytes, new NativeLong(1), timeoutMs)) > 0 ? pollFd.getShort() : 0;
    }

    private int whileOpen(IntSupplier call) throws IOException {
        use.readLock().lock();
        try {
            if (closed) throw new IOException("the pseudo-terminal is closed");
            return call.getAsInt();
        } finally {
            use.readLock().unlock();
        }
    }

    @Override
    public void close() {
        use.writeLock().lock();
        try {
            if (!closed) libc.close(master);
            closed = true;
        } finally {
            use.writeLock().unlock();
        }
    }
}
