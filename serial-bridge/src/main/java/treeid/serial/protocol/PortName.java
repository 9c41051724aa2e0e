package treeid.serial.protocol;

import static treeid.support.InputException.quote;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import treeid.support.InputException;

/** What a PORT names. */
public sealed interface PortName {
    String EXEC = "exec:";

    record Serial(String path) implements PortName {}

    record Exec(String command) implements PortName {}

    record Pty() implements PortName {}

    record Tcp(String host, int port) implements PortName {
        private static final Pattern FORM = Pattern.compile("tcp:(\\[[^\\s\\]]+]|[^\\s:/\\[]+):(\\d{1,5})");
        private static final int HIGHEST_PORT = 65_535;

        private static Tcp parse(String text) {
            Matcher parts = FORM.matcher(text.strip());
            if (!parts.matches() || Integer.parseInt(parts.group(2)) > HIGHEST_PORT)
                throw new InputException(quote(text) + " is not tcp:HOST:PORT, such as tcp:127.0.0.1:5555");
            return new Tcp(parts.group(1), Integer.parseInt(parts.group(2)));
        }
    }

    static PortName parse(String text) {
        if (text.equals("pty")) return new Pty();
        if (text.startsWith("tcp:")) return Tcp.parse(text);
        if (!text.startsWith(EXEC)) return new Serial(text);
        String command = text.substring(EXEC.length());
        if (command.isBlank()) throw new InputException("exec: needs a command, as in 'exec:python3 rig.py'");
        return new Exec(command);
    }

    /** Whether each opening makes a rig of its own. */
    default boolean repeatable() {
        return this instanceof Exec || this instanceof Pty;
    }
}
