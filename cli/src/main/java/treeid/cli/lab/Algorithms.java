package treeid.cli.lab;

import treeid.cli.shell.Style;
import treeid.cli.shell.Terminal;
import treeid.lab.Algorithm;
import treeid.lab.Profile;
import treeid.lab.algorithms.Catalogue;

/** Lists what the catalogue holds. */
final class Algorithms {
    private Algorithms() {}

    static void list(Terminal terminal) {
        Profile plain = Catalogue.all().get(0).profile();
        for (Algorithm algorithm : Catalogue.all()) {
            Profile profile = algorithm.profile();
            if (profile.variant().isEmpty()) {
                plain = profile;
                String alias = profile.name().equals(Catalogue.canonical("peterson")) ? " (also peterson)" : "";
                terminal.line(Style.STRONG, profile.name() + alias);
                terminal.line("  assumes: " + profile.assumes());
                terminal.line("  costs:   " + profile.costs());
            } else {
                String flaw = profile.flaw()
                        .map(words -> ", broken on purpose: " + words)
                        .orElse("");
                terminal.line("  --variant " + profile.variant() + flaw);
                if (!profile.assumes().equals(plain.assumes())) terminal.line("    assumes: " + profile.assumes());
                if (!profile.costs().equals(plain.costs())) terminal.line("    costs:   " + profile.costs());
            }
        }
        terminal.line("");
        terminal.line("treeid elect ALGORITHM runs one; treeid verify ALGORITHM checks every run of it.");
    }
}
