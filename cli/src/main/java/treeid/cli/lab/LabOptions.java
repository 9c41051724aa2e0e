package treeid.cli.lab;

import java.util.List;
import java.util.Optional;
import treeid.cli.bus.BusArgument;
import treeid.cli.bus.BusSource;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Terminal;
import treeid.lab.Algorithm;
import treeid.lab.Setup;
import treeid.lab.experiment.AlgorithmNames;
import treeid.lab.experiment.LabValues;
import treeid.lab.experiment.NamedNetwork;
import treeid.lab.experiment.NetworkParser;
import treeid.lab.experiment.UserAlgorithm;
import treeid.support.InputException;
import treeid.support.Quantities;

/** The options that elect and verify share. */
record LabOptions(Arguments arguments) {
    static final Flag NETWORK =
            Flag.of("network", "NETWORK", "where it runs (default: a small one that suits the algorithm)");
    static final Flag VARIANT = Flag.of("variant", "NAME", "one of the variants that treeid elect lists");
    static final Flag IDS = Flag.of(
            "ids",
            "ORDER",
            "rising, falling, random or a list such as 3,1,2 (default: random; verify then covers every order)");
    static final Flag ID_RANGE =
            Flag.of("id-range", "K", "anonymous nodes draw from 1 to K (default: the network's size)");
    static final Flag CHANNELS = Flag.of(
            "channels",
            "fifo|unordered",
            "whether messages keep their order (default: a kind on which the algorithm is correct)");
    static final Flag P_FAST = Flag.of("p-fast", "P", "the chance that firewire's coin says fast (default: 0.5)");
    static final Flag CHART = Flag.of("chart", "F.svg", "draw the run as a message sequence chart");
    static final String OWN = "ALGORITHM may also be a .java file or a jar with a class that implements Protocol.\n";
    static final List<Flag> MODEL = List.of(NETWORK, BusArgument.RESET, VARIANT, IDS, ID_RANGE, CHANNELS, P_FAST);

    Algorithm algorithm(String name) {
        if (!UserAlgorithm.isFileName(name))
            return AlgorithmNames.find(
                    name, arguments.get(VARIANT, String::strip).orElse(""));
        if (arguments.has(VARIANT))
            throw new InputException(VARIANT + " is for the algorithms that treeid elect lists, not for a file");
        return new UserAlgorithm(name);
    }

    /** Empty if no network is named. */
    List<NamedNetwork> networks(long seed, Terminal terminal) {
        return arguments.get(NETWORK, text -> networks(text, seed, terminal)).orElse(List.of());
    }

    private List<NamedNetwork> networks(String text, long seed, Terminal terminal) {
        return NetworkParser.read(text, seed, bus -> {
            BusSource source = BusArgument.read(bus, seed, arguments, terminal);
            source.warnings().forEach(terminal::warn);
            return NamedNetwork.of(source.label(), source.topology(), source.files());
        });
    }

    Optional<Integer> listedIdentities() {
        return arguments.get(IDS, text -> text.split(",", -1).length).filter(count -> count > 1);
    }

    /** A list of identities decides the size. Where any network will do it is a tree, which suits firewire too, or a ring for a user's file. */
    NamedNetwork defaultNetwork(Algorithm algorithm, int usualSize, Terminal terminal) {
        int size = listedIdentities().orElse(usualSize);
        String shape = switch (algorithm.profile().needs()) {
            case RING, RING_OR_COMPLETE -> "ring:";
            case COMPLETE -> "complete:";
            case ANY -> algorithm instanceof UserAlgorithm ? "ring:" : "tree:";
        };
        return networks(shape + size, 0, terminal).get(0);
    }

    /** Empty if none is given. */
    List<Integer> idRanges() {
        return arguments
                .get(
                        ID_RANGE,
                        text -> LabValues.sizes(text).stream()
                                .map(size -> (int) Quantities.count(size, 2, LabValues.MAX_IDENTITY))
                                .distinct()
                                .toList())
                .orElse(List.of());
    }

    /** All but the range of identities, of which there may be several. */
    Setup.Builder setup(NamedNetwork network) {
        Setup.Builder builder = Setup.on(network.graph());
        arguments.all(IDS, text -> LabValues.identities(builder, text));
        arguments.get(CHANNELS, LabValues::channels).ifPresent(builder::channels);
        arguments.get(P_FAST, Quantities::probability).ifPresent(chance -> builder.pFast(chance.doubleValue()));
        return builder;
    }
}
