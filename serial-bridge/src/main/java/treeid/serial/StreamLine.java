package treeid.serial;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import org.apache.commons.io.IOUtils;
import treeid.serial.protocol.PortName;
import treeid.serial.protocol.RigFault;

/** A line over a pair of streams, such as a socket's. Their end is an {@link EOFException}. */
record StreamLine(String name, InputStream in, OutputStream out) implements ProgramLine {
    private static final int CONNECT_TIMEOUT_MS = 5000;

    static StreamLine connect(String name, PortName.Tcp address) {
        Socket socket = new Socket();
        try {
            socket.setTcpNoDelay(true);
            socket.connect(new InetSocketAddress(address.host(), address.port()), CONNECT_TIMEOUT_MS);
            return new StreamLine(name, socket.getInputStream(), socket.getOutputStream());
        } catch (IOException e) {
            IOUtils.closeQuietly(socket);
            if (e instanceof UnknownHostException) throw RigFault.of(name, "no such host");
            String advice = e instanceof ConnectException ? "; start the simulator first, and let it listen there" : "";
            throw RigFault.of(name, "cannot connect (" + e.getMessage() + ")" + advice);
        }
    }

    @Override
    public int read(byte[] buffer) throws IOException {
        int count;
        try {
            count = in.read(buffer);
        } catch (IOException e) {
            throw broken(e);
        }
        if (count < 0) throw new EOFException("the far end closed the connection");
        return count;
    }

    @Override
    public void write(byte[] bytes) throws IOException {
        try {
            out.write(bytes);
            out.flush();
        } catch (IOException e) {
            throw broken(e);
        }
    }

    private static IOException broken(IOException cause) {
        return new IOException("the far end closed the connection, or it broke (" + cause.getMessage() + ")", cause);
    }

    @Override
    public void close() {
        // Every write was flushed, so a fault in closing loses nothing.
        IOUtils.closeQuietly(out, in);
    }
}
