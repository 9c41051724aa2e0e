package treeid.serial.protocol;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import treeid.phy.Phy;
import treeid.phy.Ports;

/** How a PHY stands from one of its edges on: its inputs in hex, its status, and whether it keeps the bus from rest. */
public record RecordedEdge(long tick, String inputs, Status status, boolean busy) {
    public static RecordedEdge of(long tick, Phy phy, Ports ports, long wakeTick) {
        boolean busy = wakeTick != Phy.NEVER && !phy.awaitsOnlyStateTimeout();
        return new RecordedEdge(tick, inputsOf(ports), Status.of(phy, ports, wakeTick), busy);
    }

    public static String inputsOf(Ports ports) {
        return HexFormat.of().formatHex(LineStateCodec.inputs(ports));
    }

    public boolean differsFrom(@Nullable RecordedEdge last) {
        return last == null || !equals(new RecordedEdge(tick, last.inputs, last.status, last.busy));
    }
}
