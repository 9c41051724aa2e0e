package treeid.serial.protocol;

import java.util.List;
import treeid.phy.Level;
import treeid.phy.Ports;
import treeid.phy.Tx;

/** Line states as the protocol packs them: a level for TPA in bits 0-1, and for TPB in bits 2-3. */
public final class LineStateCodec {
    private static final List<Level> LEVELS = List.of(Level.Z, Level.ZERO, Level.ONE);

    private LineStateCodec() {}

    /** One more than the highest of a set of ports. */
    public static int count(int ports) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(ports);
    }

    public static int code(Tx drive) {
        return LEVELS.indexOf(drive.tpa()) | (LEVELS.indexOf(drive.tpb()) << 2);
    }

    public static boolean valid(int code) {
        return (code & 3) != 3 && (code & 12) != 12;
    }

    public static Tx drive(int code) {
        return Tx.of(LEVELS.get(code & 3), LEVELS.get((code >> 2) & 3));
    }

    /** The same drive at the cable's other end, where TPA and TPB have changed places. */
    public static int crossed(int code) {
        return ((code & 3) << 2) | ((code >> 2) & 3);
    }

    /** What reaches each port. */
    public static byte[] inputs(Ports ports) {
        byte[] inputs = new byte[count(ports.connected())];
        for (int port = 0; port < inputs.length; port++) inputs[port] = (byte) crossed(code(ports.heard(port)));
        return inputs;
    }
}
