package treeid.serial.protocol;

import java.nio.ByteBuffer;
import java.util.ArrayList;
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
        int options,
        int fastTicks,
        int slowTicks,
        int configTimeoutTicks,
        int forceRootTimeoutTicks,
        long threshold,
        long coinSeed) {
    public static final int BYTES = 37;
    public static final int INITIATOR = 1;
    private static final int FORCE_ROOT = 2;
    public static final int EDITION_1995 = 4;

    public static PowerUp of(NodeSettings node, int connected, TrialDraws draws) {
        int options = (draws.initiator() ? INITIATOR : 0)
                | (node.forceRoot() ? FORCE_ROOT : 0)
                | (node.edition() == Edition.IEEE_1394_1995 ? EDITION_1995 : 0);
        return new PowerUp(
                connected,
                options,
                draws.fastTicks(),
                draws.slowTicks(),
                node.configTimeoutTicks(),
                node.forceRootTimeoutTicks(),
                SplitMix.threshold(node.pFast()),
                draws.coinSeed());
    }

    public static PowerUp read(ByteBuffer body) {
        return new PowerUp(
                body.getInt(),
                body.get(),
                body.getInt(),
                body.getInt(),
                body.getInt(),
                body.getInt(),
                body.getLong(),
                body.getLong());
    }

    public ByteBuffer body() {
        return Message.newBody()
                .putInt(connected)
                .put((byte) options)
                .putInt(fastTicks)
                .putInt(slowTicks)
                .putInt(configTimeoutTicks)
                .putInt(forceRootTimeoutTicks)
                .putLong(threshold)
                .putLong(coinSeed);
    }

    public TrialDraws draws() {
        return new FixedDraws(fastTicks, slowTicks, coinSeed, (options & INITIATOR) != 0);
    }

    /** The settings of a node that stands for the rig, with a stand-in for its peers. */
    public NodeSettings node() {
        List<Cable> cables = new ArrayList<>(List.of(Cable.between(
                new Cable.End(0, Math.max(0, LineStateCodec.count(connected) - 1)), new Cable.End(1, 0))));
        BusSettings settings = BusSettings.defaults()
                .with(Setting.EDITION, (options & EDITION_1995) == 0 ? Edition.IEEE_1394A : Edition.IEEE_1394_1995)
                .with(Setting.FAST, Time.ofTicks(fastTicks))
                .with(Setting.SLOW, Time.ofTicks(slowTicks))
                .with(Setting.CONFIG_TIMEOUT, Time.ofTicks(configTimeoutTicks))
                .with(Setting.FORCE_ROOT_TIMEOUT, Time.ofTicks(forceRootTimeoutTicks))
                .with(Setting.P_FAST, Math.scalb((double) threshold, -32));
        List<Node> nodes =
                List.of(Node.named("rig").with(Setting.FORCE_ROOT, (options & FORCE_ROOT) != 0), Node.named("peer"));
        return Bus.of(Topology.of(nodes, cables), settings).nodes().get(0);
    }
}
