package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLong;
import com.sun.jna.Pointer;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import treeid.serial.Rig;
import treeid.serial.SerialLine;
import treeid.serial.link.LinkRule;

/** Two new pseudo-terminals, joined as by a cable that can be slow or noisy. */
final class NullModem implements AutoCloseable {
    interface Util extends Library {
        int openpty(int[] master, int[] slave, byte[] name, Pointer termios, Pointer size);
    }

    interface C extends Library {
        NativeLong read(int fd, byte[] buffer, NativeLong count);

        NativeLong write(int fd, byte[] buffer, NativeLong count);

        int poll(int[] fdAndEvents, int count, int timeoutMs);

        int tcgetattr(int fd, byte[] termios);

        int tcsetattr(int fd, int when, byte[] termios);

        void cfmakeraw(byte[] termios);

        int close(int fd);
    }

    private static final C LIBC = Native.load("c", C.class);
    private static final Util UTIL = Native.load(com.sun.jna.Platform.isMac() ? "c" : "util", Util.class);

    /** The slave stays open here, so that a program can close its end and open it again. */
    private record Pty(int master, int slave, String path) {
        static Pty open() {
            int[] master = {0};
            int[] slave = {0};
            byte[] name = new byte[256];
            byte[] termios = new byte[256];
            assertThat(UTIL.openpty(master, slave, name, null, null)).isZero();
            LIBC.tcgetattr(slave[0], termios);
            LIBC.cfmakeraw(termios);
            LIBC.tcsetattr(slave[0], 0, termios);
            return new Pty(master[0], slave[0], Native.toString(name));
        }
    }

    private final Pty host = Pty.open();
    private final Pty rig = Pty.open();
    private final AtomicBoolean open = new AtomicBoolean(true);
    private final AtomicLong bytesToRig = new AtomicLong();
    private final List<Thread> threads = new ArrayList<>();

    private NullModem(double damage, long byteNs) {
        threads.add(start(() -> carry(host, rig, new Random(1), damage, byteNs)));
        threads.add(start(() -> carry(rig, host, new Random(2), damage, byteNs)));
    }

    static NullModem clean() {
        return new NullModem(0, 0);
    }

    /** Loses, doubles or alters this share of the bytes. */
    static NullModem noisy(double damage) {
        return new NullModem(damage, 0);
    }

    static NullModem throttled(int baud) {
        return new NullModem(0, 10_000_000_000L / baud);
    }

    String hostPath() {
        return host.path();
    }

    String rigPath() {
        return rig.path();
    }

    long bytesToRig() {
        return bytesToRig.get();
    }

    /** Runs {@code treeid rig serve} at the far end until the cable is closed. */
    NullModem serving(String options) {
        start(() -> Cli.run("rig serve " + rigPath() + options));
        return this;
    }

    /** Tries each rule of the link on the rig at the far end. */
    void assertLinkRulesAreKept() {
        try (Rig greeted = Rig.greet(SerialLine.open(hostPath(), 115_200), Duration.ofSeconds(30), warning -> {})) {
            for (LinkRule rule : LinkRule.values()) {
                LinkRule.Finding finding = rule.tryOn(greeted);
                assertThat(finding.kept())
                        .as("%s: %s", rule.label(), finding.detail())
                        .isTrue();
            }
        }
    }

    static Thread start(Runnable work) {
        Thread thread = new Thread(work);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    private void carry(Pty from, Pty to, Random random, double damage, long byteNs) {
        byte[] buffer = new byte[256];
        while (open.get()) {
            if (LIBC.poll(new int[] {from.master(), 1}, 1, 20) <= 0) continue;
            int count = LIBC.read(from.master(), buffer, new NativeLong(buffer.length))
                    .intValue();
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            for (int i = 0; i < count; i++) {
                int fault = random.nextDouble() < damage ? random.nextInt(3) : -1;
                if (fault != 0) out.write(fault == 1 ? buffer[i] ^ (1 << random.nextInt(8)) : buffer[i]);
                if (fault == 2) out.write(buffer[i]);
            }
            if (to.equals(rig)) bytesToRig.addAndGet(count);
            if (byteNs > 0) LockSupport.parkNanos(count * byteNs);
            LIBC.write(to.master(), out.toByteArray(), new NativeLong(out.size()));
        }
    }

    /** Pulls the cable: programs at both ends find their port gone. */
    void unplug() {
        if (!open.getAndSet(false)) return;
        try {
            for (Thread thread : threads) thread.join();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
        for (Pty pty : List.of(host, rig)) {
            LIBC.close(pty.master());
            LIBC.close(pty.slave());
        }
    }

    @Override
    public void close() {
        unplug();
    }
}
