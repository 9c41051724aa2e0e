package treeid.serial.protocol;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import treeid.phy.Coin;
import treeid.phy.Lines;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.PortRole;
import treeid.phy.Ports;
import treeid.phy.Tx;
import treeid.serial.monitor.Position;

/** All that a PHY shows after an edge, in the protocol's bytes: state, flags, and an output for each port. */
public final class Status {
    /** In the order of the protocol's codes. */
    private static final List<PhyState> STATES = List.of(
            PhyState.A0_IDLE,
            PhyState.R0_RESET_START,
            PhyState.R1_RESET_WAIT,
            PhyState.T0_TREE_ID_START,
            PhyState.T1_CHILD_HANDSHAKE,
            PhyState.T2_PARENT_HANDSHAKE,
            PhyState.T3_ROOT_CONTENTION,
            PhyState.S0_SELF_ID_START);

    private static final List<PortRole> ROLES = List.of(PortRole.UNDECIDED, PortRole.PARENT, PortRole.CHILD);
    private static final int LOOP = 1;
    private static final int THROWN = 2;
    private static final int SLOW = 4;
    private static final int TIMING = 8;
    private static final int HEAD = 2;

    private final byte[] bytes;

    private Status(byte[] bytes) {
        this.bytes = bytes;
    }

    public static Status atPowerUp(int ports) {
        return new Status(new byte[HEAD + ports]);
    }

    /** An idle PHY that drives the given states. */
    public static Status driving(Lines drives, int ports) {
        Status status = atPowerUp(ports);
        for (int port = 0; port < ports; port++) status.setOutput(port, drives.at(port), PortRole.UNDECIDED);
        return status;
    }

    /** The status of a PHY whose last step asked for {@code wakeTick}. The protocol calls every later state S0. */
    public static Status of(Phy phy, Ports ports, long wakeTick) {
        Status status = atPowerUp(LineStateCodec.count(ports.connected()));
        boolean timing = switch (phy.state()) {
            case R0_RESET_START, R1_RESET_WAIT, T0_TREE_ID_START, T3_ROOT_CONTENTION ->
                wakeTick != Phy.NEVER && !phy.awaitsOnlyStateTimeout();
            default -> false;
        };
        status.setHead(phy.state(), phy.loop(), phy.lastCoin(), timing);
        for (int port = 0; port < status.portCount(); port++)
            status.setOutput(port, ports.driven(port), phy.role(port));
        return status;
    }

    /** Empty unless the bytes are a status of so many ports. */
    public static Optional<Status> parse(byte[] bytes, int ports) {
        boolean valid = bytes.length == HEAD + ports && bytes[0] >= 0 && bytes[0] < STATES.size();
        for (int at = HEAD; valid && at < bytes.length; at++)
            valid = LineStateCodec.valid(bytes[at]) && ((bytes[at] >> 4) & 3) < ROLES.size();
        return valid ? Optional.of(new Status(bytes.clone())) : Optional.empty();
    }

    public byte[] bytes() {
        return bytes.clone();
    }

    private int portCount() {
        return bytes.length - HEAD;
    }

    public PhyState state() {
        return STATES.get(bytes[0]);
    }

    /** Whether a timer other than MAX_ARB_STATE_TIME is running. */
    public boolean timing() {
        return (bytes[1] & TIMING) != 0;
    }

    public boolean loop() {
        return (bytes[1] & LOOP) != 0;
    }

    public @Nullable Coin coin() {
        return (bytes[1] & THROWN) == 0 ? null : (bytes[1] & SLOW) == 0 ? Coin.FAST : Coin.SLOW;
    }

    public PortRole role(int port) {
        return port < portCount() ? ROLES.get((bytes[HEAD + port] >> 4) & 3) : PortRole.UNDECIDED;
    }

    /** What it says that it drives, on ports with no cable too. */
    public Lines drives() {
        return Lines.of((1 << portCount()) - 1, port -> LineStateCodec.drive(bytes[HEAD + port]));
    }

    public boolean hasUnusedBits() {
        return (bytes[1] & 0xF0) != 0 || IntStream.range(HEAD, bytes.length).anyMatch(at -> (bytes[at] & 0xC0) != 0);
    }

    /** With TPA and TPB swapped on every port. */
    public Status crossed() {
        byte[] swapped = bytes.clone();
        for (int at = HEAD; at < bytes.length; at++)
            swapped[at] = (byte) ((bytes[at] & 0xF0) | LineStateCodec.crossed(bytes[at]));
        return new Status(swapped);
    }

    /** The same drives, from a PHY that stands as given. */
    Status at(Position position, boolean loop, @Nullable Coin coin, boolean timing) {
        Status status = new Status(bytes.clone());
        status.setHead(position.state(), loop, coin, timing);
        for (int port = 0; port < portCount(); port++)
            status.setOutput(port, LineStateCodec.drive(bytes[HEAD + port]), position.role(port));
        return status;
    }

    private void setHead(PhyState state, boolean loop, @Nullable Coin coin, boolean timing) {
        bytes[0] = (byte) STATES.indexOf(state.followsTreeIdentify() ? PhyState.S0_SELF_ID_START : state);
        int coinBits = (coin == null ? 0 : THROWN) | (coin == Coin.SLOW ? SLOW : 0);
        bytes[1] = (byte) ((loop ? LOOP : 0) | coinBits | (timing ? TIMING : 0));
    }

    private void setOutput(int port, Tx drive, PortRole role) {
        bytes[HEAD + port] = (byte) (LineStateCodec.code(drive) | (ROLES.indexOf(role) << 4));
    }

    void drive(Ports ports) {
        for (int port = 0; port < portCount(); port++)
            ports.drive(ports.connected() & (1 << port), LineStateCodec.drive(bytes[HEAD + port]));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Status that && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }
}
