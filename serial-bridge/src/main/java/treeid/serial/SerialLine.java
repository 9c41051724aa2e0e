package treeid.serial;

import com.fazecast.jSerialComm.SerialPort;
import com.fazecast.jSerialComm.SerialPortInvalidPortException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import treeid.serial.protocol.RigFault;

/** A serial port at 8N1, through jSerialComm. */
public final class SerialLine implements Line {
    private static final int READ_TIMEOUT_MS = 100;
    private static final long STALL_NS = 3_000_000_000L;
    private static final String TEMPORARY_FOLDER = "java.io.tmpdir";
    private static final String HOME_FOLDER = "user.home";
    private static boolean loaded;

    /** A port of this computer. The USB ID is {@code vendor:product} in hex, or empty. */
    public record Found(String path, String description, String usbId, String serialNumber) {}

    private final String path;
    private final SerialPort port;
    private volatile @Nullable Long writingSinceNs;

    private SerialLine(String path, SerialPort port) {
        this.path = path;
        this.port = port;
    }

    public static List<Found> list() {
        load();
        List<Found> found = new ArrayList<>();
        for (SerialPort port : SerialPort.getCommPorts()) {
            String usbId = port.getVendorID() < 0 ? "" : "%04x:%04x".formatted(port.getVendorID(), port.getProductID());
            String serialNumber = "Unknown".equals(port.getSerialNumber()) ? "" : port.getSerialNumber();
            found.add(new Found(port.getSystemPortPath(), port.getPortDescription(), usbId, serialNumber));
        }
        found.sort(Comparator.comparing(Found::path));
        return found;
    }

    /** Throws an {@link UncheckedIOException} that names the cause if the port cannot be had. */
    public static SerialLine open(String path, int baud) {
        boolean windows = File.separatorChar == '\\';
        File file = new File(path);
        requireDevice(path, windows);
        load();
        try {
            SerialPort port = SerialPort.getCommPort(windows ? path : file.getCanonicalPath());
            port.setComPortParameters(baud, 8, SerialPort.ONE_STOP_BIT, SerialPort.NO_PARITY);
            port.setComPortTimeouts(
                    SerialPort.TIMEOUT_READ_SEMI_BLOCKING | SerialPort.TIMEOUT_WRITE_BLOCKING, READ_TIMEOUT_MS, 0);
            if (!port.openPort()) throw RigFault.of(path, refusal(port.getLastErrorCode(), windows));
            return new SerialLine(path, port);
        } catch (SerialPortInvalidPortException | IOException e) {
            throw RigFault.of(path, "not a serial port");
        }
    }

    /** Windows has no such test: there a port, such as {@code \\.\COM12}, can pass for a file. */
    static void requireDevice(String path, boolean windows) {
        if (windows) return;
        File file = new File(path);
        // jSerialComm would try /dev/NAME for a path that is missing, and so could open something else.
        if (!file.exists())
            throw RigFault.of(path, "no such port; is the board plugged in? treeid rig list shows the ports");
        if (file.isFile() || file.isDirectory()) throw RigFault.of(path, "this is a file or folder, not a serial port");
    }

    static String refusal(int errno, boolean windows) {
        String busy = "the port is busy; close the other program that has it, such as a serial monitor";
        if (windows)
            return errno == 5 ? busy : "cannot open the port (error " + errno + "); treeid rig list shows the ports";
        return switch (errno) {
            case 1, 13 ->
                "no permission to open the port; on Linux join the dialout group (sudo usermod -aG dialout $USER) and log in again";
            // The path exists, so 2 means that this very process holds the port.
            case 2, 11, 16, 35 -> busy;
            case 22 -> "the port does not take this baud rate";
            case 25 -> "not a serial port";
            default -> "cannot open the port (errno " + errno + ")";
        };
    }

    /**
     * The library purges, and unpacks its native code into, a folder that anyone may write, under the temporary folder
     * and under the home folder. It gets a private folder for both.
     */
    private static synchronized void load() {
        if (loaded) return;
        String shared = System.getProperty(TEMPORARY_FOLDER);
        String home = System.getProperty(HOME_FOLDER);
        try {
            Path folder = Files.createTempDirectory("treeid");
            System.setProperty(TEMPORARY_FOLDER, folder.toString());
            System.setProperty(HOME_FOLDER, folder.toString());
            try {
                SerialPort.getVersion();
            } finally {
                System.setProperty(TEMPORARY_FOLDER, shared);
                System.setProperty(HOME_FOLDER, home);
                try (Stream<Path> unpacked = Files.walk(folder)) {
                    unpacked.forEach(file -> file.toFile().deleteOnExit());
                }
            }
            loaded = true;
        } catch (IOException | LinkageError e) {
            throw RigFault.of(
                    shared,
                    "cannot load the serial library from here (" + e.getMessage()
                            + "); name a folder that allows programs, with TREEID_JAVA_OPTS=-Djava.io.tmpdir=FOLDER");
        }
    }

    @Override
    public String name() {
        return path;
    }

    @Override
    public int read(byte[] buffer) throws IOException {
        // Writes have no time-out of their own, but closing the port releases one that has stalled.
        Long sinceNs = writingSinceNs;
        if (sinceNs != null && System.nanoTime() - sinceNs > STALL_NS) close();
        int count = port.readBytes(buffer, buffer.length);
        if (count < 0) throw gone();
        return count;
    }

    @Override
    public void write(byte[] bytes) throws IOException {
        writingSinceNs = System.nanoTime();
        int count = port.writeBytes(bytes, bytes.length);
        writingSinceNs = null;
        if (count < bytes.length) throw gone();
    }

    private static IOException gone() {
        return new IOException("the port went away or takes no more bytes; was the board unplugged?");
    }

    @Override
    public void close() {
        port.closePort();
    }
}
