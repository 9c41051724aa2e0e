package treeid.lab.experiment;

import static treeid.support.InputException.quote;

import java.util.List;
import java.util.Locale;
import treeid.lab.Algorithm;
import treeid.lab.Profile;
import treeid.lab.algorithms.Catalogue;
import treeid.support.InputException;
import treeid.support.Words;

/** Finds what the catalogue holds by the names that users type. */
public final class AlgorithmNames {
    private AlgorithmNames() {}

    /** The variant is empty for the algorithm itself. */
    public static Algorithm find(String typed, String variant) {
        String name = Catalogue.canonical(typed.toLowerCase(Locale.ROOT));
        List<Algorithm> family = Catalogue.all().stream()
                .filter(one -> one.profile().name().equals(name))
                .toList();
        if (family.isEmpty()) {
            String hint = Words.suggestion(
                    name, profiles().stream().map(Profile::name).distinct().toList());
            throw new InputException(
                    quote(typed) + " is not an algorithm" + (hint.isEmpty() ? "; treeid elect lists them" : hint));
        }
        for (Algorithm one : family) {
            if (one.profile().variant().equalsIgnoreCase(variant)) return one;
        }
        List<String> variants = family.stream()
                .map(one -> one.profile().variant())
                .filter(word -> !word.isEmpty())
                .toList();
        throw new InputException(name + " has no variant " + quote(variant) + "; it has "
                + (variants.isEmpty() ? "none" : Words.list(variants)));
    }

    public static String title(Profile profile) {
        return profile.name() + (profile.variant().isEmpty() ? "" : " (" + profile.variant() + ")");
    }

    public static List<Profile> profiles() {
        return Catalogue.all().stream().map(Algorithm::profile).toList();
    }
}
