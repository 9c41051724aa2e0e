package treeid.serial;

import static treeid.serial.link.LinkRule.ERRORS;
import static treeid.serial.link.LinkRule.FRAMING;
import static treeid.serial.link.LinkRule.GREETING;
import static treeid.serial.link.LinkRule.LOCK_STEP;
import static treeid.serial.link.LinkRule.REPEAT;

import java.nio.ByteBuffer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import treeid.serial.link.LinkRule;
import treeid.serial.protocol.Message;

/** Rigs that each get one thing wrong on the link. */
final class FaultyLinks {
    /** The breach is a part of what the rule must say. */
    record Fault(String name, LinkRule rule, String breach, Supplier<RigLink> link) {
        @Override
        public String toString() {
            return name;
        }
    }

    private FaultyLinks() {}

    static Stream<Fault> all() {
        return Stream.of(greeting(), repeat(), framing(), errors(), lockStep()).flatMap(faults -> faults);
    }

    private static Stream<Fault> greeting() {
        return Stream.of(
                new Fault(
                        "takes a HELLO for a repeat", GREETING, "the last STEP's sequence number", () -> new RigLink() {
                            @Override
                            boolean isRepeat(Message request) {
                                return request.sequence() == lastSequence;
                            }
                        }),
                new Fault(
                        "answers with the version that it was sent",
                        GREETING,
                        "the rig's own version",
                        () -> new RigLink() {
                            @Override
                            Message carryOut(Message request) {
                                Message reply = super.carryOut(request);
                                if (reply.type() == 0x81)
                                    reply.body().put(0, request.body().get());
                                return reply;
                            }
                        }),
                new Fault("refuses a longer HELLO", GREETING, "of 8 bytes; saw ERROR 3", () -> new RigLink() {
                    @Override
                    Message carryOut(Message request) {
                        boolean longer = request.type() == Message.HELLO
                                && request.body().remaining() > 5;
                        return longer ? error(request, 3) : super.carryOut(request);
                    }
                }),
                new Fault(
                        "has room for a POWER_UP and no more",
                        GREETING,
                        "of 48 bytes; saw no reply",
                        () -> new RigLink() {
                            @Override
                            boolean fits(int encodedBytes) {
                                return super.fits(encodedBytes) && encodedBytes <= 44;
                            }
                        }),
                new Fault("ends its name with a zero", GREETING, "without a terminator", () -> new RigLink() {
                    @Override
                    void send(Message reply) {
                        super.send(reply.type() == 0x81 ? resized(reply, 12) : reply);
                    }
                }));
    }

    private static Stream<Fault> repeat() {
        return Stream.of(
                new Fault("carries out every copy", REPEAT, "a repeated STEP", () -> new RigLink() {
                    @Override
                    boolean isRepeat(Message request) {
                        return false;
                    }
                }),
                new Fault("ignores a repeat", REPEAT, "saw no reply", () -> new RigLink() {
                    @Override
                    void request(Message request) {
                        if (!isRepeat(request)) super.request(request);
                    }
                }),
                new Fault("acts again but sends the stored reply", REPEAT, "to have no effect", () -> new RigLink() {
                    @Override
                    void request(Message request) {
                        if (!isEcho(request) && isRepeat(request)) carryOut(request);
                        super.request(request);
                    }
                }),
                new Fault("takes 0 for no last request", REPEAT, "a repeated STEP", () -> new RigLink() {
                    @Override
                    boolean isRepeat(Message request) {
                        return lastSequence != 0 && super.isRepeat(request);
                    }
                }),
                new Fault("compares a signed byte", REPEAT, "a repeated STEP", () -> new RigLink() {
                    @Override
                    void remember(Message request, Message reply) {
                        super.remember(request, reply);
                        lastSequence = (byte) request.sequence();
                    }
                }),
                new Fault("forgets a HELLO", REPEAT, "the last HELLO's sequence number", () -> new RigLink() {
                    @Override
                    void remember(Message request, Message reply) {
                        super.remember(request, reply);
                        if (request.type() == Message.HELLO) lastSequence = -1;
                    }
                }));
    }

    private static Stream<Fault> framing() {
        return Stream.of(
                new Fault("checks no CRC", FRAMING, "byte 0 of its CRC", () -> new RigLink() {
                    @Override
                    boolean crcMatches(int sent, int computed) {
                        return true;
                    }
                }),
                new Fault("checks half of the CRC", FRAMING, "byte 2 of its CRC", () -> new RigLink() {
                    @Override
                    boolean crcMatches(int sent, int computed) {
                        return (short) sent == (short) computed;
                    }
                }),
                new Fault("complains of a wrong CRC", FRAMING, "saw ERROR 3", () -> new RigLink() {
                    @Override
                    void damaged(Message request) {
                        send(error(Message.of(request.sequence() + 9, 0, Message.newBody()), 3));
                    }
                }),
                new Fault("acts before it checks the CRC", FRAMING, "CRC wrong, and no effect", () -> new RigLink() {
                    @Override
                    void damaged(Message request) {
                        carryOut(request);
                    }
                }),
                new Fault(
                        "runs a STEP before it checks the CRC",
                        FRAMING,
                        "a STEP with a wrong CRC",
                        () -> new RigLink() {
                            @Override
                            void damaged(Message request) {
                                if (request.type() == Message.STEP) carryOut(request);
                            }
                        }),
                new Fault("notes the sequence number of a damaged frame", FRAMING, "CRC wrong", () -> new RigLink() {
                    @Override
                    void damaged(Message request) {
                        lastSequence = request.sequence();
                    }
                }),
                new Fault("takes a frame of any length", FRAMING, "49 bytes", () -> new RigLink() {
                    @Override
                    boolean fits(int encodedBytes) {
                        return encodedBytes >= 7;
                    }
                }),
                new Fault("takes a message of one byte", FRAMING, "of 1 byte", () -> new RigLink() {
                    @Override
                    boolean fits(int encodedBytes) {
                        return encodedBytes >= 6 && encodedBytes <= 53;
                    }
                }),
                new Fault("cuts a long frame short", FRAMING, "53 good bytes", () -> new RigLink() {
                    @Override
                    void hold(byte b) {
                        if (held.size() < 53) super.hold(b);
                    }
                }),
                new Fault(
                        "starts again when its buffer is full",
                        FRAMING,
                        "bytes before a good STEP",
                        () -> new RigLink() {
                            @Override
                            void hold(byte b) {
                                if (held.size() == 64) held.reset();
                                super.hold(b);
                            }
                        }),
                new Fault("lets a piece run past the end", FRAMING, "COBS piece", () -> new RigLink() {
                    @Override
                    boolean decodes(int endOfPieces, int length) {
                        return true;
                    }
                }),
                new Fault("answers an echo", FRAMING, "echo of type 81", () -> new RigLink() {
                    @Override
                    boolean isEcho(Message request) {
                        return false;
                    }
                }));
    }

    private static Stream<Fault> errors() {
        return Stream.of(
                new Fault(
                        "ignores an unknown type",
                        ERRORS,
                        "ERROR 2 for a request of type 00; saw no reply",
                        () -> new RigLink() {
                            @Override
                            void send(Message reply) {
                                if (!reply.isError(2)) super.send(reply);
                            }
                        }),
                new Fault("has one code for all errors", ERRORS, "saw ERROR 3", () -> new RigLink() {
                    @Override
                    void send(Message reply) {
                        super.send(reply.isError(2) ? error(reply, 3) : reply);
                    }
                }),
                new Fault("takes a longer POWER_UP", ERRORS, "POWER_UP with a body of 38 bytes", () -> new RigLink() {
                    @Override
                    Message carryOut(Message request) {
                        boolean longer = request.type() == Message.POWER_UP
                                && request.body().remaining() > 37;
                        return super.carryOut(longer ? resized(request, 37) : request);
                    }
                }),
                new Fault("steps and then refuses", ERRORS, "the PHY as it was", () -> new RigLink() {
                    @Override
                    Message carryOut(Message request) {
                        Message reply = super.carryOut(request);
                        if (reply.isError(3) && request.type() == Message.STEP) super.carryOut(resized(request, 5));
                        return reply;
                    }
                }),
                new Fault("masks the ports that it lacks", ERRORS, "POWER_UP with port 3", () -> new RigLink() {
                    @Override
                    Message carryOut(Message request) {
                        ByteBuffer body = request.body();
                        if (request.type() == Message.POWER_UP && body.remaining() >= 4)
                            body.putInt(0, body.getInt(0) & 7);
                        return super.carryOut(request);
                    }
                }),
                new Fault("forgets a refused request", ERRORS, "ERROR 2 again", () -> new RigLink() {
                    @Override
                    void remember(Message request, Message reply) {
                        super.remember(request, reply);
                        if (reply.type() == Message.ERROR) lastSequence = -1;
                    }
                }));
    }

    private static Stream<Fault> lockStep() {
        return Stream.of(
                new Fault("adds a status to the reply to POWER_UP", LOCK_STEP, "no body", () -> new RigLink() {
                    @Override
                    void send(Message reply) {
                        super.send(reply.type() == 0x82 ? resized(reply, 2) : reply);
                    }
                }),
                new Fault("sends each reply twice", LOCK_STEP, "unasked", () -> new RigLink() {
                    @Override
                    void send(Message reply) {
                        super.send(reply);
                        super.send(reply);
                    }
                }),
                new Fault("sends a heartbeat", LOCK_STEP, "unasked", () -> new RigLink() {
                    @Override
                    void send(Message reply) {
                        super.send(reply);
                        super.send(Message.of(reply.sequence() + 99, 0x90, Message.newBody()));
                    }
                }),
                new Fault(
                        "takes a lower sequence number for an old one",
                        LOCK_STEP,
                        "sequence number 0",
                        () -> new RigLink() {
                            @Override
                            boolean isRepeat(Message request) {
                                return request.type() != Message.HELLO && request.sequence() <= lastSequence;
                            }
                        }),
                new Fault(
                        "leaves out the opening zero", LOCK_STEP, "a zero byte before each frame", () -> new RigLink() {
                            @Override
                            void send(Message reply) {
                                out.write(reply.frame(), 1, reply.frame().length - 1);
                            }
                        }));
    }
}
