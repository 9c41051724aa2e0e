package treeid.cli.lab;

import static treeid.support.InputException.quote;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import treeid.cli.bus.BusOptions;
import treeid.cli.bus.BusSource;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.ExitStatus;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Terminal;
import treeid.lab.Algorithm;
import treeid.lab.Profile;
import treeid.lab.Setup;
import treeid.lab.algorithms.Catalogue;
import treeid.lab.experiment.LabCase;
import treeid.lab.experiment.LabValues;
import treeid.lab.experiment.NamedNetwork;
import treeid.lab.experiment.NetworkParser;
import treeid.lab.experiment.UserAlgorithm;
import treeid.lab.experiment.VerifiedSizes;
import treeid.support.InputException;
import treeid.support.Quantities;
import treeid.support.UserCode;
import treeid.support.Words;

/** The options that elect and verify share. */
record LabOptions(Arguments arguments, Terminal terminal) {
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
    static final List<Flag> MODEL = List.of(NETWORK, BusOptions.RESET, VARIANT, IDS, ID_RANGE, CHANNELS, P_FAST);

    /** Runs a command, and ends the process if a user's algorithm that it names never returns from a call. */
    ExitStatus watched(Supplier<ExitStatus> command) {
        if (arguments.operands().stream().noneMatch(UserAlgorithm::isFileName)) return command.get();
        return UserCode.watched(command, complaint -> {
            terminal.error(complaint);
            Outputs.removeDrafts();
            Runtime.getRuntime().halt(ExitStatus.BAD_INPUT.code());
        });
    }

    Algorithm algorithm(String name) {
        if (!UserAlgorithm.isFileName(name)) return Catalogue.find(name, variant());
        if (arguments.has(VARIANT))
            throw new InputException(VARIANT + " is for the algorithms that treeid elect lists, not for a file");
        return new UserAlgorithm(name);
    }

    private String variant() {
        return arguments.get(VARIANT, String::strip).orElse("");
    }

    /** Empty if no network is named. */
    List<NamedNetwork> networks(long seed) {
        return arguments.get(NETWORK, text -> networks(text, seed)).orElse(List.of());
    }

    private List<NamedNetwork> networks(String text, long seed) {
        return NetworkParser.read(text, seed, bus -> {
            BusSource source = BusOptions.source(bus, seed, arguments, terminal);
            source.warnings().forEach(terminal::warn);
            return NamedNetwork.of(source.label(), source.topology(), source.files());
        });
    }

    Optional<Integer> listedIdentities() {
        return arguments.get(IDS, text -> text.split(",", -1).length).filter(count -> count > 1);
    }

    /** A list of identities decides the size. */
    NamedNetwork defaultNetwork(Algorithm algorithm, int usualSize) {
        return network(
                VerifiedSizes.shapes(algorithm).get(0), listedIdentities().orElse(usualSize));
    }

    NamedNetwork network(String shape, int size) {
        return networks(shape + ":" + size, 0).get(0);
    }

    /** Empty if none is given. */
    List<Integer> idRanges() {
        return arguments.get(ID_RANGE, LabValues::idRanges).orElse(List.of());
    }

    /** All but the range of identities, of which there may be several. */
    Setup.Builder setup(NamedNetwork network) {
        Setup.Builder builder = Setup.on(network.graph());
        arguments.all(IDS, text -> LabValues.identities(builder, text));
        arguments.get(CHANNELS, LabValues::channels).ifPresent(builder::channels);
        arguments.get(P_FAST, Quantities::probability).ifPresent(chance -> builder.pFast(chance.doubleValue()));
        return builder;
    }

    /** A trace holds its own settings, so the command line may repeat them but not change them. */
    void requireAgreement(LabCase traced, List<NamedNetwork> networks) {
        Profile profile = traced.profile();
        List<String> names = arguments.operands();
        for (String name : names) {
            if (traced.algorithm() instanceof UserAlgorithm && names.size() == 1) continue;
            if (!Catalogue.canonical(name).equals(profile.name()))
                throw new InputException(
                        "the trace is of " + profile.name() + ", not " + quote(name) + "; leave the name out");
        }
        NamedNetwork network = traced.network();
        boolean wiredAlike = networks.stream().map(NamedNetwork::graph).allMatch(network.graph()::isWiredAs);
        agree(VARIANT, variant().equalsIgnoreCase(profile.variant()), profile.title());
        agree(NETWORK, wiredAlike, network.size() + " nodes with the links " + quote(network.wiring()));
        Setup setup = traced.setup();
        Setup asked = setup(network).build();
        List<Integer> identities = setup.identities();
        agree(IDS, asked.identities().equals(identities), identities.isEmpty() ? "random" : identities);
        agree(ID_RANGE, idRanges().equals(List.of(setup.idRange())), setup.idRange());
        agree(CHANNELS, profile.channels(asked) == traced.channels(), Words.word(traced.channels()));
        agree(P_FAST, asked.pFast() == setup.pFast(), setup.pFast());
    }

    private void agree(Flag flag, boolean same, Object traced) {
        if (arguments.has(flag) && !same)
            throw new InputException(flag + " differs from the trace, which has " + traced + "; leave it out");
    }
}
