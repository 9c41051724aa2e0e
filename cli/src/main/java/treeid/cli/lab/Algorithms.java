package treeid.cli.lab;

import treeid.cli.shell.Fields;
import treeid.cli.shell.Style;
import treeid.cli.shell.Terminal;
import treeid.lab.Network;
import treeid.lab.Profile;
import treeid.lab.Setup;
import treeid.lab.algorithms.Catalogue;
import treeid.lab.experiment.AlgorithmNames;
import treeid.support.Words;

/** Lists what the catalogue holds. */
final class Algorithms {
    private Algorithms() {}

    static Fields name(Profile profile, Fields into) {
        return into.put("algorithm", profile.name())
                .put("variant", profile.variant().isEmpty() ? null : profile.variant());
    }

    static Fields listing() {
        return Fields.document()
                .putEach(
                        "algorithms",
                        AlgorithmNames.profiles(),
                        profile -> new Fields()
                                .put("name", profile.name())
                                .put("variant", profile.variant().isEmpty() ? null : profile.variant())
                                .put("needs", Words.word(profile.needs()))
                                .put(
                                        "channels",
                                        Words.word(profile.channels(
                                                Setup.on(Network.ring(3)).build())))
                                .put("assumes", profile.assumes())
                                .put("costs", profile.costs())
                                .put("monte_carlo", profile.monteCarlo())
                                .put("flaw", profile.flaw()));
    }

    static void list(Terminal terminal) {
        String assumes = "";
        String costs = "";
        for (Profile profile : AlgorithmNames.profiles()) {
            boolean own = profile.variant().isEmpty();
            if (own) {
                terminal.line(
                        Style.STRONG,
                        profile.name()
                                + (profile.name().equals(Catalogue.canonical("peterson")) ? " (also peterson)" : ""));
                assumes = profile.assumes();
                costs = profile.costs();
            } else {
                terminal.line("  --variant " + profile.variant()
                        + profile.flaw()
                                .map(flaw -> ", broken on purpose: " + flaw)
                                .orElse(""));
            }
            String indent = own ? "  " : "    ";
            if (own || !profile.assumes().equals(assumes)) terminal.line(indent + "assumes: " + profile.assumes());
            if (own || !profile.costs().equals(costs)) terminal.line(indent + "costs:   " + profile.costs());
        }
        terminal.line("");
        terminal.line("treeid elect ALGORITHM runs one; treeid verify ALGORITHM checks every run of it.");
    }
}
