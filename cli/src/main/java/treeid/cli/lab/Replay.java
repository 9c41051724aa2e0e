package treeid.cli.lab;

import java.util.List;
import java.util.Locale;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Flag;
import treeid.lab.Profile;
import treeid.lab.Setup;
import treeid.lab.algorithms.Catalogue;
import treeid.lab.experiment.AlgorithmNames;
import treeid.lab.experiment.LabCase;
import treeid.lab.experiment.NamedNetwork;
import treeid.lab.experiment.UserAlgorithm;
import treeid.support.InputException;
import treeid.support.Words;

/** A trace holds its own settings, so the command line may repeat them but not change them. */
final class Replay {
    private Replay() {}

    static void requireAgreement(
            LabCase traced, List<String> algorithms, List<NamedNetwork> networks, Arguments arguments) {
        Profile profile = traced.profile();
        for (String name : algorithms) {
            if (traced.algorithm() instanceof UserAlgorithm && algorithms.size() == 1) continue;
            if (!Catalogue.canonical(name.toLowerCase(Locale.ROOT)).equals(profile.name()))
                throw new InputException("the trace is of " + profile.name() + ", not " + InputException.quote(name)
                        + "; leave the name out");
        }
        LabOptions options = new LabOptions(arguments);
        Setup setup = traced.setup();
        agree(
                arguments,
                LabOptions.VARIANT,
                arguments.all(LabOptions.VARIANT, String::strip).stream().allMatch(profile.variant()::equalsIgnoreCase),
                AlgorithmNames.title(profile));
        agree(
                arguments,
                LabOptions.NETWORK,
                networks.stream().allMatch(traced.network()::isWiredAs),
                traced.network().size() + " nodes with the links "
                        + InputException.quote(traced.network().wiring()));
        Setup asked = options.setup(traced.network()).build();
        agree(
                arguments,
                LabOptions.IDS,
                asked.identities().equals(setup.identities()),
                setup.identities().isEmpty() ? "random" : setup.identities());
        agree(arguments, LabOptions.ID_RANGE, options.idRanges().equals(List.of(setup.idRange())), setup.idRange());
        agree(
                arguments,
                LabOptions.CHANNELS,
                profile.channels(asked) == traced.channels(),
                Words.word(traced.channels()));
        agree(arguments, LabOptions.P_FAST, asked.pFast() == setup.pFast(), setup.pFast());
    }

    private static void agree(Arguments arguments, Flag flag, boolean same, Object traced) {
        if (arguments.has(flag) && !same)
            throw new InputException(flag + " differs from the trace, which has " + traced + "; leave it out");
    }
}
