package treeid.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import treeid.support.InputException;

/** A master as the user names it. Only a standalone one has addresses: its own and its standbys'. */
record MasterUrl(String text, List<InetSocketAddress> addresses) {
    private static final String STANDALONE = "spark://";
    private static final Pattern LOCAL = Pattern.compile("local(\\[(\\*|[1-9]\\d{0,3})(,\\d{1,4})?])?");
    private static final Pattern ADDRESS = Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+]):(\\d{1,5})");
    private static final int PROBES_MS = 15_000;

    static MasterUrl parse(String text) {
        if (LOCAL.matcher(text).matches() || text.matches("yarn|k8s://.+")) return new MasterUrl(text, List.of());
        if (!text.startsWith(STANDALONE)) throw malformed(text);
        List<InetSocketAddress> addresses = new ArrayList<>();
        for (String part : text.substring(STANDALONE.length()).split(",", -1)) {
            Matcher address = ADDRESS.matcher(part);
            if (!address.matches() || Integer.parseInt(address.group(2)) > 0xffff) throw malformed(text);
            addresses.add(new InetSocketAddress(address.group(1), Integer.parseInt(address.group(2))));
        }
        return new MasterUrl(text, addresses);
    }

    private static InputException malformed(String text) {
        return new InputException(
                InputException.quote(text) + " is not a Spark master; write spark://HOST:PORT or local[THREADS]");
    }

    boolean local() {
        return LOCAL.matcher(text).matches();
    }

    boolean onThisMachine() {
        if (addresses.isEmpty()) return local();
        return addresses.stream()
                .allMatch(at -> !at.isUnresolved() && at.getAddress().isLoopbackAddress());
    }

    /** Spark itself would retry for a minute, and then not say why it failed. */
    void probe() {
        IOException last = null;
        for (InetSocketAddress address : addresses) {
            try (Socket socket = new Socket()) {
                socket.connect(address, Math.max(1, PROBES_MS / addresses.size()));
                return;
            } catch (IOException e) {
                last = e;
            }
        }
        if (last == null) return;
        String why = last instanceof UnknownHostException ? "unknown host" : last.getMessage();
        throw fault("cannot be reached: " + why + "; check the address, and that the master runs", last);
    }

    UncheckedIOException fault(String what, @Nullable Throwable cause) {
        return new UncheckedIOException(new IOException("the Spark master " + text + " " + what, cause));
    }
}
