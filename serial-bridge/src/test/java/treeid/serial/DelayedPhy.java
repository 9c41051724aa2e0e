package treeid.serial;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import treeid.phy.ManualPorts;
import treeid.phy.Phy;
import treeid.phy.PortSets;
import treeid.phy.Ports;
import treeid.phy.TrialDraws;
import treeid.phy.Tx;
import treeid.serial.protocol.ReportedPhy;
import treeid.serial.protocol.Status;

/**
 * A legal PHY with registers: its inputs reach it late, and each port's drive reaches the pins late. Its report is not
 * delayed, so it leads the pins.
 */
final class DelayedPhy extends ReportedPhy {
    private record Change(long tick, int port, Tx state) {}

    private final Phy phy;
    private final int inputTicks;
    private final IntUnaryOperator outputTicks;
    private final List<Change> inputs = new ArrayList<>();
    private final List<Change> outputs = new ArrayList<>();
    private final Tx[] heard = new Tx[27];
    private final Tx[] driven = new Tx[27];
    private ManualPorts inner;
    private long innerWake;

    DelayedPhy(Phy phy, int inputTicks, IntUnaryOperator outputTicks) {
        this.phy = phy;
        this.inputTicks = inputTicks;
        this.outputTicks = outputTicks;
    }

    @Override
    public void powerUp(TrialDraws draws) {
        phy.powerUp(draws);
        Arrays.fill(heard, Tx.IDLE);
        Arrays.fill(driven, Tx.IDLE);
    }

    @Override
    public long step(long tick, Ports ports) {
        if (inner == null) inner = new ManualPorts(ports.connected());
        int[] connected = PortSets.each(ports.connected()).toArray();
        for (int port : connected) {
            if (heard[port] != ports.heard(port)) inputs.add(new Change(tick + inputTicks, port, ports.heard(port)));
            heard[port] = ports.heard(port);
        }
        release(inputs, tick, change -> inner.feed(change.port(), change.state()));
        innerWake = phy.step(tick, inner);
        for (int port : connected) {
            if (driven[port] != inner.driven(port))
                outputs.add(new Change(tick + outputTicks.applyAsInt(port), port, inner.driven(port)));
            driven[port] = inner.driven(port);
        }
        show(Status.of(phy, inner, innerWake), new ManualPorts(0));
        release(outputs, tick, change -> ports.drive(1 << change.port(), change.state()));
        long wake = Stream.concat(inputs.stream(), outputs.stream())
                .mapToLong(Change::tick)
                .min()
                .orElse(NEVER);
        busy = wake != NEVER || (innerWake != NEVER && !phy.awaitsOnlyStateTimeout());
        return Math.min(wake, innerWake);
    }

    private static void release(List<Change> changes, long tick, Consumer<Change> action) {
        changes.stream().filter(change -> change.tick() <= tick).forEach(action);
        changes.removeIf(change -> change.tick() <= tick);
    }
}
