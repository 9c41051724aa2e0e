package treeid.cli.bus;

import static treeid.support.InputException.quote;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Flag;
import treeid.phy.bus.Bus;
import treeid.phy.bus.NodeSettings;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Topology;
import treeid.phy.engine.PhyFactory;
import treeid.serial.Rig;
import treeid.serial.Trait;
import treeid.serial.protocol.PortName;
import treeid.support.InputException;

/** The boards that {@code --rig} puts in the place of nodes. */
public final class Rigs {
    public static final Flag RIG = Flag.repeatable(
            "rig",
            "NODE=PORT",
            "put a rig in a node's place; PORT is a serial port, tcp:HOST:PORT, exec:COMMAND or pty");

    public static final Flag PINS_ONLY =
            Flag.toggle("pins-only", "judge a rig by its drives, and ignore its reported state, roles and coin");
    public static final List<Flag> FLAGS =
            Stream.concat(Stream.of(RIG, PINS_ONLY), Links.FLAGS.stream()).toList();

    private static final List<Setting<?>> TIMERS =
            List.of(Setting.FAST, Setting.SLOW, Setting.BACKOFF, Setting.CONFIG_TIMEOUT, Setting.FORCE_ROOT_TIMEOUT);

    private final boolean pinsOnly;

    private final Map<String, String> ports = new LinkedHashMap<>();
    private final Map<String, Rig> greeted = new LinkedHashMap<>();

    /** Reads the options, and opens nothing yet. The topology tells where a node's name ends. */
    public Rigs(Arguments arguments, Topology topology) {
        FLAGS.forEach(flag -> arguments.refuseWithout(flag, RIG));
        pinsOnly = arguments.has(PINS_ONLY);
        arguments.each(RIG, text -> add(text, topology));
    }

    /** The options with which another command reaches the same rigs. */
    public static List<String> typed(Arguments arguments) {
        return arguments.typed(Set.of(RIG.name(), PINS_ONLY.name(), Links.BAUD.name(), Links.TIMEOUT.name())::contains);
    }

    private void add(String text, Topology topology) {
        int equals = endOfNode(text, topology);
        if (equals < 0 || equals == text.length() - 1)
            throw new InputException(quote(text) + " is not NODE=PORT, such as hub=/dev/ttyUSB0");
        String node = text.substring(0, equals);
        String port = text.substring(equals + 1);
        if (!PortName.parse(port).repeatable() && ports.containsValue(port))
            throw new InputException(quote(port) + " is named twice; a board takes one node's place");
        if (ports.put(node, port) != null)
            throw new InputException(quote(node) + " is named twice; a node takes one board");
    }

    /** Both a name and a command may hold an equals sign, so the longest name that the bus has wins. */
    private static int endOfNode(String text, Topology topology) {
        String command = "=" + PortName.EXEC;
        int equals = text.lastIndexOf('=');
        while (equals > 0) {
            String name = text.substring(0, equals);
            int earlier = text.lastIndexOf(command, equals - 1);
            if (earlier < 0 || topology.has(name)) break;
            equals = earlier;
        }
        return equals;
    }

    public Set<String> nodes() {
        return ports.keySet();
    }

    /** Greets each board once, checks that it fits its node in every bus, and returns a warning for each setting that it ignores. Those of the links come later. */
    public List<String> attach(List<Bus> buses, Links links, Consumer<String> laterWarnings) {
        buses.forEach(bus -> nodes().forEach(bus.topology()::indexOf));
        greeted.putAll(links.greet(ports, laterWarnings));
        greeted.values().forEach(rig -> rig.setPinsOnly(pinsOnly));
        Set<String> warnings = new LinkedHashSet<>();
        for (Bus bus : buses) {
            greeted.forEach((name, rig) -> {
                NodeSettings node = bus.nodes().get(bus.topology().indexOf(name));
                rig.phy(node);
                String subject = "the rig in " + name;
                if (rig.has(Trait.FAIR_COIN) && node.pFast() != 0.5)
                    warnings.add(subject + " always throws a fair coin, whatever p_fast is");
                if (rig.has(Trait.OWN_TIMERS)
                        && TIMERS.stream().anyMatch(timer -> node.find(timer).isPresent()))
                    warnings.add(subject + " has its own waits and time-outs, whatever the options say");
            });
        }
        return List.copyOf(warnings);
    }

    /** The warnings for one who counts on a seed to repeat a run. */
    public List<String> unrepeatable() {
        return greeted.entrySet().stream()
                .filter(rig -> rig.getValue().has(Trait.OWN_RANDOMNESS))
                .map(rig -> "the rig in " + rig.getKey()
                        + " has its own random source, so the seed does not repeat its coins")
                .toList();
    }

    /** A warning for each rule that a rig has broken so far. */
    public List<String> brokenRules() {
        List<String> warnings = new ArrayList<>();
        greeted.forEach(
                (node, rig) -> rig.brokenRules().forEach(text -> warnings.add("the rig in " + node + " " + text)));
        return warnings;
    }

    /** The greeted boards, by node. */
    public Map<String, Rig> boards() {
        return greeted;
    }

    public PhyFactory phys(PhyFactory others) {
        return Rig.inNodes(greeted, others);
    }
}
