package treeid.serial;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import treeid.phy.ManualPorts;
import treeid.phy.Phy;
import treeid.phy.engine.PhyFactory;
import treeid.serial.protocol.FrameDecoder;
import treeid.serial.protocol.LineStateCodec;
import treeid.serial.protocol.Message;
import treeid.serial.protocol.PowerUp;
import treeid.serial.protocol.Status;
import treeid.support.InputException;

/** The rig's side of the protocol, for any {@link Phy}. */
public final class RigServer {
    private final byte[] name;
    private final int portCount;
    private final Set<Trait> traits;
    private final PhyFactory phys;
    private boolean greeted;
    private @Nullable Message lastReply;
    private @Nullable Trial trial;

    /** The factory makes a PHY for each trial. With {@link Trait#EDGE_BY_EDGE} it is run as RTL would be. */
    public RigServer(String name, int portCount, Set<Trait> traits, PhyFactory phys) {
        this.name = name.getBytes(UTF_8);
        this.portCount = portCount;
        this.traits = Set.copyOf(traits);
        this.phys = phys;
        if (this.name.length > Message.MAX_NAME_BYTES)
            throw new InputException("a rig's name takes at most " + Message.MAX_NAME_BYTES + " bytes");
    }

    /** Answers requests until the line is gone or closed, which is the exception. */
    public void serve(Line line) throws IOException {
        FrameDecoder decoder = new FrameDecoder();
        byte[] buffer = new byte[1024];
        List<Message> requests = new ArrayList<>();
        while (true) {
            decoder.accept(buffer, line.read(buffer), requests::add);
            for (Message request : requests) {
                if (request.type() < Message.REPLY) line.write(answer(request).frame());
            }
            requests.clear();
        }
    }

    Message answer(Message request) {
        if (request.type() == Message.HELLO && request.body().remaining() < 5) {
            lastReply = request.refusal(Message.BAD_BODY);
        } else if (request.type() == Message.HELLO) {
            greeted = true;
            int bits = traits.stream().mapToInt(trait -> trait.bit).sum();
            ByteBuffer greeting =
                    Message.helloBody(Message.VERSION, request.body().getInt(1));
            lastReply = reply(
                    request, greeting.put((byte) portCount).put((byte) bits).put(name));
        } else if (!greeted || lastReply == null) {
            return request.refusal(Message.NOT_GREETED);
        } else if (lastReply.sequence() != request.sequence()) {
            lastReply = switch (request.type()) {
                case Message.POWER_UP -> powerUp(request);
                case Message.STEP -> step(request);
                default -> request.refusal(Message.UNKNOWN_TYPE);
            };
        }
        return lastReply;
    }

    private Message powerUp(Message request) {
        if (request.body().remaining() != PowerUp.BYTES) return request.refusal(Message.BAD_BODY);
        PowerUp settings = PowerUp.read(request.body());
        if (LineStateCodec.count(settings.connected()) > portCount) return request.refusal(Message.BAD_BODY);
        try {
            trial = new Trial(phys.create(settings.node()), settings);
        } catch (InputException e) {
            return request.refusal(Message.BAD_BODY);
        }
        return reply(request, Message.newBody());
    }

    private Message step(Message request) {
        ByteBuffer body = request.body();
        if (trial == null || body.remaining() != Integer.BYTES + LineStateCodec.count(trial.ports.connected()))
            return request.refusal(Message.BAD_BODY);
        long tick = body.getInt();
        if (tick <= trial.lastTick) return request.refusal(Message.BAD_BODY);
        for (int port = 0; body.hasRemaining(); port++) {
            int input = body.get();
            if (!LineStateCodec.valid(input)) return request.refusal(Message.BAD_BODY);
            trial.ports.feed(port, LineStateCodec.drive(LineStateCodec.crossed(input)));
        }
        long named =
                traits.contains(Trait.EDGE_BY_EDGE) ? trial.runTo(tick) : Math.min(trial.runEdge(tick), Message.NEVER);
        return reply(request, Message.newBody().putInt((int) named).put(trial.status.bytes()));
    }

    private static Message reply(Message request, ByteBuffer body) {
        return Message.of(request.sequence(), request.type() | Message.REPLY, body);
    }

    private static final class Trial {
        final Phy phy;
        final ManualPorts ports;
        Status status;
        long lastTick = -1;

        Trial(Phy phy, PowerUp settings) {
            this.phy = phy;
            ports = new ManualPorts(settings.connected());
            status = Status.atPowerUp(LineStateCodec.count(settings.connected()));
            phy.powerUp(settings.draws());
        }

        long runEdge(long tick) {
            lastTick = tick;
            ports.quietUntil(tick);
            long wakeTick = phy.step(tick, ports);
            status = Status.of(phy, ports, wakeTick);
            return wakeTick;
        }

        /** Edges that the PHY does not ask for change nothing, so they need not really be run. */
        long runTo(long until) {
            Status before = status;
            for (long tick = lastTick + 1; tick <= until; ) {
                tick = runEdge(tick);
                if (!status.equals(before)) return lastTick;
            }
            lastTick = until;
            return until;
        }
    }
}
