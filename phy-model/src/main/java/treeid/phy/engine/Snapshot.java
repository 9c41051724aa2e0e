package treeid.phy.engine;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import treeid.phy.ArbitrationStatus;
import treeid.phy.Coin;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.PortRole;
import treeid.phy.Ports;
import treeid.phy.Rx;
import treeid.phy.Time;
import treeid.phy.Tx;

/** A trace sample: one node's visible state just after one of its clock edges. */
public final class Snapshot {
    private record Port(boolean connected, PortRole role, Tx driven, Tx heard, long transmitted, long received) {
        boolean same(Port other) {
            return connected == other.connected
                    && role == other.role
                    && driven == other.driven
                    && heard == other.heard
                    && transmitted == other.transmitted
                    && received == other.received;
        }
    }

    private record Content(
            int node,
            PhyState state,
            boolean loop,
            @Nullable Coin coin,
            OptionalInt phyId,
            Optional<ArbitrationStatus> arbitration,
            List<Port> ports) {}

    private final long timeFs;
    private final long tick;
    private final Content content;

    Snapshot(NodeRuntime node, long tick, long timeFs) {
        this.timeFs = timeFs;
        this.tick = tick;
        Phy phy = node.phy;
        Port[] ports = new Port[node.portCount()];
        for (int i = 0; i < ports.length; i++) {
            boolean connected = (node.connected() & (1 << i)) != 0;
            ports[i] = new Port(
                    connected, phy.role(i), node.driven(i), node.heard(i), node.transmitted(i), node.received(i));
        }
        content = new Content(
                node.index, phy.state(), phy.loop(), phy.lastCoin(), phy.phyId(), phy.arbitration(), List.of(ports));
    }

    public Time time() {
        return new Time(timeFs);
    }

    /** The edge's number on the node's own clock. */
    public long tick() {
        return tick;
    }

    public int node() {
        return content.node();
    }

    public PhyState state() {
        return content.state();
    }

    public boolean loop() {
        return content.loop();
    }

    public Optional<Coin> lastCoin() {
        return Optional.ofNullable(content.coin());
    }

    public OptionalInt phyId() {
        return content.phyId();
    }

    public Optional<ArbitrationStatus> arbitration() {
        return content.arbitration();
    }

    /** The packet that a port is sending: a quadlet above its inverse, or {@link Ports#NO_PACKET}. */
    public long transmitted(int port) {
        return content.ports().get(port).transmitted();
    }

    public long received(int port) {
        return content.ports().get(port).received();
    }

    public int portCount() {
        return content.ports().size();
    }

    public boolean connected(int port) {
        return content.ports().get(port).connected();
    }

    public PortRole role(int port) {
        return content.ports().get(port).role();
    }

    public Tx driven(int port) {
        return content.ports().get(port).driven();
    }

    /** The peer's drive, as far as it has come through cable and synchroniser. */
    public Tx heard(int port) {
        return content.ports().get(port).heard();
    }

    public Rx sensed(int port) {
        return driven(port).against(heard(port));
    }

    /** Written out, since linking the equals of a record slows a short run. */
    boolean showsSameAs(Snapshot other) {
        boolean same = node() == other.node()
                && state() == other.state()
                && loop() == other.loop()
                && content.coin() == other.content.coin()
                && phyId().equals(other.phyId())
                && arbitration().equals(other.arbitration())
                && portCount() == other.portCount();
        for (int port = 0; same && port < portCount(); port++)
            same = content.ports().get(port).same(other.content.ports().get(port));
        return same;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Snapshot that && timeFs == that.timeFs && tick == that.tick && showsSameAs(that);
    }

    @Override
    public int hashCode() {
        return Objects.hash(timeFs, content);
    }

    @Override
    public String toString() {
        return timeFs + " fs, tick " + tick + ": " + content;
    }
}
