package treeid.cli.sweep;

import java.util.List;
import treeid.contention.sweep.Estimate;
import treeid.contention.sweep.Optimum;
import treeid.contention.sweep.PointResult;
import treeid.phy.internal.Numbers;
import treeid.phy.internal.Words;

/** An optimum in words. */
final class OptimumText {
    private OptimumText() {}

    static String of(Optimum optimum) {
        if (optimum.indifferent())
            return "p_fast makes no difference: " + indifference(optimum.fair()) + "." + passedOver(optimum);
        if (optimum.best().isEmpty()) return "No p_fast is best: trials fail at every value tried.";
        PointResult best = optimum.best().get();
        String where = optimum.atEdge()
                ? ", at the edge of the search: the " + (optimum.pFast().orElseThrow() > 0.5 ? "more" : "fewer")
                        + " short waits the better"
                : " (95% interval " + Numbers.number(optimum.low().orElseThrow()) + " to "
                        + Numbers.number(optimum.high().orElseThrow()) + ")";
        String cost = best.late()
                .map(late -> "The chance of being late is then " + Numbers.digits(late.value(), 3))
                .orElseGet(() -> "An election then takes "
                        + Numbers.fixed(best.electionNs().map(Estimate::mean).orElse(0.0), 0) + " ns on average");
        String gain = optimum.gainVsFair().stream()
                .mapToObj(share -> ", " + Numbers.percent(Math.abs(share)) + (share < 0 ? " more" : " less")
                        + " than with a fair coin.")
                .findFirst()
                .orElse("; with a fair coin, trials fail.");
        return "The best p_fast is " + Numbers.number(optimum.pFast().orElseThrow()) + where + ". " + cost + gain
                + passedOver(optimum);
    }

    private static String indifference(PointResult fair) {
        if (fair.contended() == 0) return "no coin is ever thrown";
        return fair.late()
                .map(late -> late.value() == 0
                        ? "no trial was late at any value"
                        : "as many trials were late at every value")
                .orElse("every value gave the same times");
    }

    private static String passedOver(Optimum optimum) {
        List<String> failing =
                optimum.passedOver().stream().map(Numbers::number).toList();
        return failing.isEmpty() ? "" : " Trials failed at " + Words.list(failing) + ", which the search passed over.";
    }
}
