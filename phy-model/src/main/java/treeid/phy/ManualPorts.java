package treeid.phy;

/** Ports with no engine behind them: whoever holds them says what arrives. */
public final class ManualPorts extends Ports {
    private long horizonTick;

    public ManualPorts(int connected) {
        clear(connected);
    }

    /** Puts every line as it stands after some edge. */
    public void set(int connected, Lines drives, Lines heard) {
        clear(connected);
        for (int rest = connected; rest != 0; rest &= rest - 1) {
            int port = Integer.numberOfTrailingZeros(rest);
            drive(1 << port, drives.at(port));
            hear(port, heard.at(port));
        }
        takeChanged();
    }

    public void feed(int port, Tx peer) {
        hear(port, peer);
    }

    /** Promises that nothing more will be fed up to a tick. */
    public void quietUntil(long tick) {
        horizonTick = tick;
    }

    @Override
    public long horizonTick() {
        return horizonTick;
    }
}
