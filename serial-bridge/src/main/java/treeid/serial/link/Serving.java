package treeid.serial.link;

import static treeid.support.InputException.quote;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.util.Set;
import java.util.function.Consumer;
import treeid.serial.Line;
import treeid.serial.RigServer;
import treeid.serial.protocol.PortName;
import treeid.support.InputException;

/** Keeps a rig at a PORT, for one host after another. */
public final class Serving {
    private static final String LOOPBACK = "127.0.0.1";

    private Serving() {}

    /**
     * Ends only by an exception. On {@code tcp:} it listens.
     *
     * @param ready is told the PORT that a host must name, once it can
     */
    public static void serve(RigServer rig, String port, int baud, Consumer<String> ready, Consumer<String> notes)
            throws IOException {
        PortName name = PortName.parse(port);
        if (name instanceof PortName.Tcp address) listen(rig, address, ready);
        boolean pty = name instanceof PortName.Pty;
        try (Line line = Line.open(port, baud, pty ? path -> {} : notes)) {
            ready.accept(line.name());
            while (true) {
                try {
                    rig.serve(line);
                } catch (EOFException hostLeft) {
                    if (!pty) throw hostLeft;
                }
            }
        }
    }

    private static void listen(RigServer rig, PortName.Tcp address, Consumer<String> ready) throws IOException {
        if (!Set.of(LOOPBACK, "localhost").contains(address.host())) {
            throw new InputException("a rig listens on " + LOOPBACK + " only, not on " + quote(address.host())
                    + "; from another computer, use 'exec:ssh HOST treeid rig serve -'");
        }
        try (ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.INET)) {
            listener.bind(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), address.port()));
            String name = "tcp:" + LOOPBACK + ":" + listener.socket().getLocalPort();
            ready.accept(name);
            while (true) {
                Socket host = listener.accept().socket();
                try (host) {
                    host.setTcpNoDelay(true);
                    rig.serve(Line.of(name, host.getInputStream(), host.getOutputStream()));
                } catch (IOException hostLeft) {
                    // The next one may connect.
                }
            }
        }
    }
}
