package treeid.serial;

import static java.nio.charset.StandardCharsets.UTF_8;
import static treeid.support.InputException.quote;

import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ThreadLocalRandom;
import treeid.phy.Edition;
import treeid.phy.Phy;
import treeid.phy.bus.NodeSettings;
import treeid.phy.engine.PhyFactory;
import treeid.serial.protocol.BrokenRules;
import treeid.serial.protocol.Message;
import treeid.serial.protocol.ReportedPhy;
import treeid.serial.protocol.RigProfile;
import treeid.serial.protocol.WatchedPhy;
import treeid.support.InputException;
import treeid.support.Words;

/**
 * A board that has answered the greeting. Any fault of the link, then or later, is an {@link UncheckedIOException} whose
 * cause names it for the user. Not for use by several threads.
 */
public final class Rig implements AutoCloseable {
    private static final Duration USUAL_PATIENCE = Duration.ofSeconds(5);
    private static final long ATTACH_POLL_MS = 20;

    private final Exchange exchange;
    private final int portCount;
    private final int traits;
    private final String name;
    private final BrokenRules brokenRules = new BrokenRules();
    private boolean pinsOnly;

    Rig(Exchange exchange) {
        this.exchange = exchange;
        int nonce = ThreadLocalRandom.current().nextInt();
        ByteBuffer hello = Message.helloBody(Message.VERSION, nonce);
        ByteBuffer reply =
                exchange.call(Message.HELLO, hello, body -> body.remaining() >= 5 && body.getInt(1) == nonce);
        int version = reply.get(0) & 0xFF;
        if (version != Message.VERSION) {
            throw exchange.fault("the rig speaks protocol version " + version + ", and this treeid version "
                    + Message.VERSION + "; update the older of the two");
        }
        int mostPorts = Edition.IEEE_1394_1995.maxPorts();
        if (reply.remaining() < Message.GREETING_BYTES || reply.get(5) < 1 || reply.get(5) > mostPorts)
            throw exchange.fault("the rig's greeting lacks its traits, or a port count from 1 to " + mostPorts);
        portCount = reply.position(5).get();
        traits = reply.get();
        name = new String(Message.rest(reply), UTF_8);
    }

    /**
     * Greets a rig, waiting up to 5 s for each reply, and before that without limit for a program to open a {@code pty}.
     * The rig then owns the line, and a failure closes it.
     */
    public static Rig greet(Line line) {
        return greet(line, warning -> {});
    }

    public static Rig greet(Line line, LinkListener listener) {
        try {
            while (line instanceof ProgramLine program && !program.attached()) Thread.sleep(ATTACH_POLL_MS);
        } catch (InterruptedException e) {
            line.close();
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        return greet(line, USUAL_PATIENCE, listener);
    }

    /** The patience bounds every wait, and may be as long as {@code ChronoUnit.FOREVER.getDuration()}. */
    public static Rig greet(Line line, Duration patience, LinkListener listener) {
        Exchange exchange = new Exchange(line, patience, listener);
        try {
            exchange.receiver.start();
            return new Rig(exchange);
        } catch (RuntimeException e) {
            exchange.close();
            throw e;
        }
    }

    public String name() {
        return name;
    }

    public int portCount() {
        return portCount;
    }

    public boolean has(Trait trait) {
        return (traits & trait.bit) != 0;
    }

    /** From now on, whether all but its drives is ignored, as suits a PHY that reports no state, roles or flags. */
    public void setPinsOnly(boolean value) {
        pinsOnly = value;
    }

    public boolean pinsOnly() {
        return pinsOnly;
    }

    /** What the monitor has seen in all its trials in a bus, a rule each, such as "broke the rule leaf in 3 of 10 trials, …". */
    public List<String> brokenRules() {
        return brokenRules.sentences();
    }

    /**
     * The rig in the place of a node, with the monitor watching it. Of the PHYs that one rig gives, only the last to be powered up may run.
     *
     * @throws InputException if the rig has too few ports, or the node has a back-off rule that the protocol cannot carry
     */
    public Phy phy(NodeSettings node) {
        return new WatchedPhy(unwatchedPhy(node), node, profile(), brokenRules);
    }

    /** What the monitor may assume of it. */
    public RigProfile profile() {
        return new RigProfile(has(Trait.OWN_TIMERS), has(Trait.OWN_RANDOMNESS), has(Trait.FAIR_COIN), pinsOnly);
    }

    /** As {@link #phy}, for a tester that has its own monitor. */
    public ReportedPhy unwatchedPhy(NodeSettings node) {
        if (node.portCount() > portCount) {
            throw new InputException("node " + InputException.quote(node.name()) + " uses port "
                    + (node.portCount() - 1) + ", but the rig " + InputException.quote(name) + " has "
                    + Words.count(portCount, "port") + ", numbered from 0; pick another node");
        }
        if (!node.hasTwoWaitBackoff()) {
            throw new InputException("node " + quote(node.name()) + " has the back-off rule " + node.backoff()
                    + ", but a rig is told only two waits and a chance; give that node backoff=standard or two waits");
        }
        return new RigPhy(exchange, node, has(Trait.EDGE_BY_EDGE));
    }

    /** Puts rigs in the named nodes, and other PHYs in the rest. */
    public static PhyFactory inNodes(Map<String, Rig> rigs, PhyFactory others) {
        return node -> {
            Rig rig = rigs.get(node.name());
            return rig == null ? others.create(node) : rig.phy(node);
        };
    }

    /** The link beneath, for requests that test it. */
    public Exchange link() {
        return exchange;
    }

    @Override
    public void close() {
        exchange.close();
    }
}
