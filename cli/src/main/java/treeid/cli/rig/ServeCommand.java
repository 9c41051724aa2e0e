package treeid.cli.rig;

import java.io.EOFException;
import java.io.IOException;
import java.util.Set;
import treeid.cli.bus.Links;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Command;
import treeid.cli.shell.ExitStatus;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Help;
import treeid.cli.shell.Terminal;
import treeid.phy.Edition;
import treeid.serial.Line;
import treeid.serial.RigServer;
import treeid.serial.Trait;
import treeid.serial.link.Serving;
import treeid.tree.Backoff;
import treeid.tree.StandardPhy;

/** {@code treeid rig serve}: the standard PHY as a rig. */
final class ServeCommand implements Command {
    private static final String STANDARD_STREAMS = "-";
    private static final int MOST_PORTS = Edition.IEEE_1394_1995.maxPorts();
    private static final Flag PORTS = Flag.of("ports", "N", "how many ports the PHY has (" + MOST_PORTS + ")");
    private static final Flag NAME = Flag.of("name", "TEXT", "its name in the greeting (treeid)");
    private static final Flag EDGE_BY_EDGE =
            Flag.toggle("edge-by-edge", "step as RTL does, without naming the next tick");

    @Override
    public Help help() {
        String about = """
                Acts as a PHY until it is stopped, so that a second computer or a loopback cable is a rig.
                PORT is a serial port, pty, tcp:127.0.0.1:PORT to listen on (0 picks a free one), exec:COMMAND,
                or - for standard input and output, as the far end of another treeid's exec:.""";
        return new Help("rig serve PORT", about)
                .with("The rig", Links.BAUD, PORTS, NAME, EDGE_BY_EDGE)
                .examples("rig serve /dev/ttyUSB1", "rig serve tcp:127.0.0.1:5555 --ports 3 --edge-by-edge");
    }

    @Override
    public ExitStatus run(Arguments arguments, Terminal terminal) {
        String port = arguments.operand("PORT");
        String name = arguments.get(NAME, text -> text).orElse("treeid");
        int ports = (int) arguments.count(PORTS, 1, MOST_PORTS, MOST_PORTS);
        Set<Trait> traits = arguments.has(EDGE_BY_EDGE) ? Set.of(Trait.EDGE_BY_EDGE) : Set.of();
        RigServer server = new RigServer(name, ports, traits, StandardPhy.factory(Backoff::of));
        int baud = Links.baud(arguments);
        try {
            if (port.equals(STANDARD_STREAMS)) server.serve(Line.of(port, terminal.in(), terminal.outputBytes()));
            else Serving.serve(server, port, baud, path -> announce(path, terminal), terminal::note);
        } catch (EOFException hostLeft) {
            return ExitStatus.SUCCESS;
        } catch (IOException e) {
            terminal.error(port + ": " + e.getMessage());
        }
        return ExitStatus.FAULT;
    }

    private static void announce(String port, Terminal terminal) {
        terminal.line("Serving a PHY on " + port + "; Ctrl-C stops it.");
        terminal.flush();
    }
}
