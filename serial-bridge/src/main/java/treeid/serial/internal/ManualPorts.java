package treeid.serial.internal;

import treeid.phy.Ports;
import treeid.phy.Tx;

/** Ports with no engine behind them: whoever holds them says what arrives. */
public final class ManualPorts extends Ports {
    private long horizonTick;

    public ManualPorts(int connected) {
        clear(connected);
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
