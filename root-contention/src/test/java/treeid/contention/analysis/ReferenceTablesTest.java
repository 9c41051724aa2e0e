package treeid.contention.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import treeid.phy.Time;
import treeid.phy.TimeWindow;

/** Every row of PRISM's results and of the published tables. */
@Tag("interop")
@Tag("shared")
class ReferenceTablesTest {
    private static final Map<String, Bounds> MODELS = new HashMap<>();

    /** Delay, p, deadline and value of the entries whose last digits the closed form contradicts too. */
    private static final Set<String> MISPRINTS = Set.of(
            "30 0.5 10000 0.989970",
            "360 0.5 20000 0.999629565",
            "360 0.5 40000 0.999999919",
            "360 0.01 4000 0.019803");

    private static List<String> rows(String name) throws IOException {
        String folder = System.getProperty("treeid.shared");
        assertThat(folder).as("the property treeid.shared").isNotBlank();
        List<String> lines = Files.readAllLines(Path.of(folder, "reference", name));
        assertThat(lines.get(0))
                .startsWith(
                        "model,fast_min_ns,fast_max_ns,slow_min_ns,slow_max_ns,delay_ns,p_fast,quantity,deadline_ns,value");
        return lines.subList(1, lines.size());
    }

    static List<String> prism() throws IOException {
        return rows("contention-prism.csv");
    }

    static List<String> published() throws IOException {
        return rows("contention-published.csv");
    }

    private static double compute(String[] row) {
        Bounds bounds = MODELS.computeIfAbsent(String.join(",", Arrays.copyOf(row, 6)), key -> {
            Timing timing = Timing.of(
                    TimeWindow.parse(row[1] + "ns:" + row[2] + "ns"),
                    TimeWindow.parse(row[3] + "ns:" + row[4] + "ns"),
                    Time.parse(row[5] + "ns"));
            return Exploration.of(Detail.valueOf(row[0].toUpperCase(Locale.ROOT)), timing, 1_000_000, count -> {})
                    .bounds();
        });
        double p = Double.parseDouble(row[6]);
        return switch (row[7]) {
            case "max_expected_time_ns" -> bounds.expectedNs(p).max();
            case "min_expected_time_ns" -> bounds.expectedNs(p).min();
            case "max_expected_rounds" -> bounds.maxExpectedRounds(p);
            case "min_prob_elected_by_deadline" -> bounds.minChanceElectedBy(Time.parse(row[8] + "ns"), p);
            default -> throw new AssertionError(row[7]);
        };
    }

    @ParameterizedTest
    @MethodSource("prism")
    void matchesPrism(String line) {
        String[] row = line.split(",", -1);
        double expected = Double.parseDouble(row[9]);
        assertThat(compute(row)).as(line).isCloseTo(expected, within(1e-6 * expected));
    }

    @ParameterizedTest
    @MethodSource("published")
    void matchesThePrintedDigits(String line) {
        String[] row = line.split(",", -1);
        BigDecimal printed = new BigDecimal(row[9]);
        double unit = printed.ulp().doubleValue();
        double value = compute(row);
        double excess = value - printed.doubleValue();
        if (MISPRINTS.contains(String.join(" ", row[5], row[6], row[8], row[9]))) {
            double exact = closedForm(Integer.parseInt(row[8]), Integer.parseInt(row[5]), Double.parseDouble(row[6]));
            assertThat(value).as(line).isCloseTo(exact, within(1e-12));
            assertThat(-excess).as(line).isBetween(unit / 2, 1.1e-6);
        } else {
            // The tables made with Kronos cut some values short instead of rounding them.
            double above = row[10].contains("kronos") ? 0.999999 : 0.500001;
            assertThat(excess / unit).as(line).isBetween(-0.500001, above);
        }
    }

    private static double closedForm(int leftNs, int delayNs, double p) {
        double[] by = new double[leftNs + 1];
        double q = 1 - p;
        for (int ns = 1670 + delayNs; ns <= leftNs; ns++)
            by[ns] = 2 * p * q + p * p * by[ns - 850 - delayNs] + q * q * by[ns - 1670 - delayNs];
        return by[leftNs];
    }
}
