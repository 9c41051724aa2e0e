package treeid.cli.bus;

import static treeid.phy.InputException.quote;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Flag;
import treeid.phy.InputException;
import treeid.phy.bus.Bus;
import treeid.phy.bus.NodeSettings;
import treeid.phy.engine.PhyFactory;
import treeid.serial.Rig;
import treeid.serial.SerialLine;
import treeid.serial.Trait;

/** The boards that {@code --rig} puts in the place of nodes. */
public final class Rigs implements AutoCloseable {
    public static final Flag RIG =
            Flag.repeatable("rig", "NODE=PORT", "put the board on a serial port in a node's place");
    public static final Flag BAUD = Flag.of("baud", "N", "the serial line's speed (115200)");

    private final int baud;
    private final Map<String, String> ports = new LinkedHashMap<>();
    private final Map<String, Rig> greeted = new LinkedHashMap<>();

    /** Reads the options, and opens nothing yet. */
    public Rigs(Arguments arguments) {
        baud = baud(arguments);
        arguments.refuseWithout(BAUD, RIG);
        arguments.all(RIG, this::add);
    }

    public static int baud(Arguments arguments) {
        return (int) arguments.count(BAUD, 300, 20_000_000, 115_200);
    }

    private String add(String text) {
        int equals = text.lastIndexOf('=');
        if (equals < 0 || equals == text.length() - 1)
            throw new InputException(quote(text) + " is not NODE=PORT, such as hub=/dev/ttyUSB0");
        String node = text.substring(0, equals);
        String port = text.substring(equals + 1);
        if (ports.containsValue(port))
            throw new InputException(quote(port) + " is named twice; a board takes one node's place");
        if (ports.put(node, port) != null)
            throw new InputException(quote(node) + " is named twice; a node takes one board");
        return node;
    }

    public Set<String> nodes() {
        return ports.keySet();
    }

    /** Greets each board once, checks that it fits its node in every bus, and returns warnings. */
    public List<String> attach(List<Bus> buses) {
        buses.forEach(bus -> nodes().forEach(bus.topology()::indexOf));
        ports.forEach((node, port) -> greeted.put(node, Rig.greet(SerialLine.open(port, baud))));
        Set<String> warnings = new LinkedHashSet<>();
        for (Bus bus : buses) {
            greeted.forEach((name, rig) -> {
                NodeSettings node = bus.nodes().get(bus.topology().indexOf(name));
                rig.phy(node);
                String subject = "the rig in " + name;
                if (rig.has(Trait.OWN_RANDOMNESS))
                    warnings.add(subject + " has its own random source, so the seed does not repeat its coins");
                if (rig.has(Trait.FAIR_COIN)) warnings.add(subject + " always throws a fair coin, whatever p_fast is");
                if (rig.has(Trait.OWN_TIMERS))
                    warnings.add(subject + " has its own waits and time-outs, whatever the options say");
            });
        }
        return List.copyOf(warnings);
    }

    /** The greeted boards, by node. */
    public Map<String, Rig> boards() {
        return greeted;
    }

    public PhyFactory phys(PhyFactory others) {
        return Rig.inNodes(greeted, others);
    }

    @Override
    public void close() {
        for (Rig rig : greeted.values()) rig.close();
    }
}
