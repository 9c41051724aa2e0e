package treeid.lab.algorithms;

import static treeid.support.InputException.quote;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import treeid.lab.Algorithm;
import treeid.lab.Profile;
import treeid.support.InputException;
import treeid.support.Words;

/** Every algorithm and variant that comes with the lab. */
public final class Catalogue {
    private Catalogue() {}

    /** Each algorithm is followed by its variants. */
    public static List<Algorithm> all() {
        return List.of(
                ChangRoberts.ALGORITHM,
                RandomNntRing.ALGORITHM,
                RandomNntComplete.ALGORITHM,
                Franklin.ALGORITHM,
                DolevKlaweRodeh.ALGORITHM,
                Peleg.ALGORITHM,
                Peleg.SYNCHRONIZED,
                Peleg.OWN_ID_RULE,
                ItaiRodeh.WITH_LEVELS,
                ItaiRodeh.A,
                ItaiRodeh.EQUAL_DRAWS,
                ItaiRodehB.ALGORITHM,
                ProbFranklin.ALGORITHM,
                ProbFranklin.NO_ROUND_BIT,
                ProbDkr.ALGORITHM,
                ProbDkr.MOD_2,
                RingSize.ALGORITHM,
                Naming.ALGORITHM,
                TokenMerge.ALGORITHM,
                TokenMerge.TWO_WAY,
                TokenMerge.ONE_AT_A_TIME,
                FischerJiang.ALGORITHM,
                FischerJiang.NO_ORACLE,
                KnownSize.ALGORITHM,
                FireWire.ALGORITHM,
                FireWire.RETRY_OR_WAIT,
                FireWire.NO_TIMEOUT);
    }

    /** The catalogue's name for one that was typed, in any letter case or as an alias. */
    public static String canonical(String typed) {
        String name = typed.toLowerCase(Locale.ROOT);
        return name.equals("peterson") ? "dolev-klawe-rodeh" : name;
    }

    /** The variant is empty for the algorithm itself. */
    public static Algorithm find(String typed, String variant) {
        String name = canonical(typed);
        Set<String> names = new LinkedHashSet<>();
        List<String> variants = new ArrayList<>();
        for (Algorithm algorithm : all()) {
            Profile profile = algorithm.profile();
            names.add(profile.name());
            if (!profile.name().equals(name)) continue;
            if (profile.variant().equalsIgnoreCase(variant)) return algorithm;
            if (!profile.variant().isEmpty()) variants.add(profile.variant());
        }
        if (names.contains(name))
            throw new InputException(name + " has no variant " + quote(variant) + "; it has "
                    + (variants.isEmpty() ? "none" : Words.list(variants)));
        String hint = Words.suggestion(name, names);
        throw new InputException(
                quote(typed) + " is not an algorithm" + (hint.isEmpty() ? "; treeid elect lists them" : hint));
    }
}
