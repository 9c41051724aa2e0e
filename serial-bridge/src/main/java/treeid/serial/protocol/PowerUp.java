package treeid.serial.protocol;

import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import treeid.phy.Edition;
import treeid.phy.FixedDraws;
import treeid.phy.Time;
import treeid.phy.TrialDraws;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Node;
import treeid.phy.bus.NodeSettings;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Topology;
import treeid.support.SplitMix;

/** The body of POWER_UP: all that a PHY is told of one trial. */
public record PowerUp(
        int connected,
        Edition edition,
        boolean initiator,
        boolean forceRoot,
        GivenTimers timers,
        double pFast,
        long coinSeed) {
    public static final int BYTES = 37;
    private static final int INITIATOR = 1;
    private static final int FORCE_ROOT = 2;
    private static final int EDITION_1995 = 4;

    /** With nominal timers, a fair coin and seed 1. */
    public static PowerUp plain(int connected, Edition edition, boolean initiator) {
        return new PowerUp(connected, edition, initiator, false, GivenTimers.nominal(edition), 0.5, 1);
    }

    public static PowerUp of(NodeSettings node, int connected, TrialDraws draws) {
        GivenTimers timers = new GivenTimers(
                draws.fastTicks(), draws.slowTicks(), node.configTimeoutTicks(), node.forceRootTimeoutTicks());
        return new PowerUp(
                connected, node.edition(), draws.initiator(), node.forceRoot(), timers, node.pFast(), draws.coinSeed());
    }

    public static PowerUp read(ByteBuffer body) {
        int connected = body.getInt();
        int options = body.get();
        GivenTimers timers = new GivenTimers(body.getInt(), body.getInt(), body.getInt(), body.getInt());
        double pFast = Math.scalb((double) body.getLong(), -32);
        Edition edition = (options & EDITION_1995) == 0 ? Edition.IEEE_1394A : Edition.IEEE_1394_1995;
        boolean initiator = (options & INITIATOR) != 0;
        return new PowerUp(connected, edition, initiator, (options & FORCE_ROOT) != 0, timers, pFast, body.getLong());
    }

    public ByteBuffer body() {
        int options = (initiator ? INITIATOR : 0)
                | (forceRoot ? FORCE_ROOT : 0)
                | (edition == Edition.IEEE_1394_1995 ? EDITION_1995 : 0);
        ByteBuffer body = Message.newBody().putInt(connected).put((byte) options);
        body.putInt(timers.fastTicks()).putInt(timers.slowTicks());
        body.putInt(timers.configTimeoutTicks()).putInt(timers.forceRootTimeoutTicks());
        return body.putLong(SplitMix.threshold(pFast)).putLong(coinSeed);
    }

    /** With no cable but on these ports. */
    public PowerUp keeping(int ports) {
        return new PowerUp(connected & ports, edition, initiator, forceRoot, timers, pFast, coinSeed);
    }

    public PowerUp withOptions(boolean forceRoot, GivenTimers timers) {
        return new PowerUp(connected, edition, initiator, forceRoot, timers, pFast, coinSeed);
    }

    public PowerUp withCoin(double pFast, long coinSeed) {
        return new PowerUp(connected, edition, initiator, forceRoot, timers, pFast, coinSeed);
    }

    public TrialDraws draws() {
        return new FixedDraws(timers.fastTicks(), timers.slowTicks(), coinSeed, initiator);
    }

    /**
     * The rig as node 0, and a tester in the place of all its peers. Unconnected ports have a cable too, so that
     * a waveform shows them.
     */
    public Bus bus(BusSettings base) {
        Cable cable = Cable.between(0, 1).with(Setting.DELAY, new Time(0));
        List<Cable> cables = Collections.nCopies(Math.max(1, LineStateCodec.count(connected)), cable);
        List<Node> nodes = List.of(Node.named("rig").with(Setting.FORCE_ROOT, forceRoot), Node.named("tester"));
        BusSettings settings = base.with(Setting.EDITION, edition)
                .with(Setting.CONFIG_TIMEOUT, Time.ofTicks(timers.configTimeoutTicks()))
                .with(Setting.FORCE_ROOT_TIMEOUT, Time.ofTicks(timers.forceRootTimeoutTicks()))
                .with(Setting.P_FAST, pFast);
        return Bus.of(Topology.of(nodes, cables), settings);
    }

    /** The settings of a node that stands for the rig. */
    public NodeSettings node() {
        BusSettings waits = BusSettings.defaults()
                .with(Setting.FAST, Time.ofTicks(timers.fastTicks()))
                .with(Setting.SLOW, Time.ofTicks(timers.slowTicks()));
        return bus(waits).nodes().get(0);
    }
}
