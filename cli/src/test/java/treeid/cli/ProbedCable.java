package treeid.cli;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import treeid.diagnostics.waveform.Waveform;
import treeid.support.TextInput;

/** The two pairs at the near end of a cable: for each change, its picosecond and TPA and TPB as 0, 1 or z. The last is the end. */
record ProbedCable(NavigableMap<Long, String> levels) {
    static final String PAIRS = "--tpa a --tpb b";
    static final String COMPARATORS = "--tpa a1,a0 --tpb b1,b0";

    /** From steps such as {@code "11 1300, zz 60"}: levels, and how many nanoseconds they last. */
    static ProbedCable of(String script) {
        NavigableMap<Long, String> levels = new TreeMap<>();
        long nowPs = 0;
        for (String step : script.split(", *", -1)) {
            levels.put(nowPs, step.substring(0, 2));
            nowPs += Math.round(1000 * Double.parseDouble(step.substring(3)));
        }
        levels.put(nowPs, levels.lastEntry().getValue());
        return new ProbedCable(levels);
    }

    /** What the drives in a run's VCD put on a real wire, on which 1 against 0 cancels to Z. */
    static ProbedCable of(Path vcd, String nearPort, String farPort, long delayPs) throws IOException {
        NavigableMap<Long, String> drives = new TreeMap<>();
        try (InputStream in = Files.newInputStream(vcd)) {
            new Waveform(
                            List.of(new Waveform.Source("run", TextInput.of(in))),
                            List.of(
                                    nearPort + ".tx_tpa",
                                    nearPort + ".tx_tpb",
                                    farPort + ".tx_tpb",
                                    farPort + ".tx_tpa"),
                            OptionalLong.empty())
                    .read((timePs, values) -> drives.put(
                            timePs,
                            Arrays.stream(values)
                                    .mapToObj(value -> value == 0 ? "0" : value == 1 ? "1" : "z")
                                    .collect(Collectors.joining())));
        }
        NavigableMap<Long, String> levels = new TreeMap<>();
        for (long changePs : drives.keySet()) {
            for (long timePs : new long[] {changePs, changePs + delayPs}) {
                String near = drives.floorEntry(timePs).getValue();
                String far = drives.floorEntry(Math.max(0, timePs - delayPs)).getValue();
                levels.put(timePs, "" + mixed(near.charAt(0), far.charAt(2)) + mixed(near.charAt(1), far.charAt(3)));
            }
        }
        return new ProbedCable(levels);
    }

    private static char mixed(char one, char other) {
        return one == 'z' ? other : other == 'z' || other == one ? one : 'z';
    }

    /** A request, its grant, and a packet of one repeated bit, which toggles the strobe alone. */
    static ProbedCable packet(int bits, double bitNs, char bit) {
        StringBuilder script = new StringBuilder("zz 900, z0 110, 00 120, 01 400");
        for (int i = 0; i < bits; i++) script.append(", " + i % 2 + bit + " " + bitNs);
        return of(script + ", 10 250, zz 700");
    }

    long endPs() {
        return levels.lastKey();
    }

    ProbedCable then(ProbedCable next) {
        NavigableMap<Long, String> joined = new TreeMap<>(levels);
        next.levels.forEach((timePs, pairs) -> joined.put(endPs() + timePs, pairs));
        return new ProbedCable(joined);
    }

    ProbedCable between(long fromPs, long toPs) {
        NavigableMap<Long, String> part = new TreeMap<>(levels.subMap(fromPs, toPs));
        part.put(fromPs, at(fromPs));
        part.put(toPs, at(toPs));
        return new ProbedCable(part);
    }

    /** With TPB's channel late. */
    ProbedCable skewed(long skewPs) {
        NavigableMap<Long, String> skewed = new TreeMap<>();
        for (long changePs : levels.keySet()) {
            for (long timePs : new long[] {changePs, changePs + skewPs})
                skewed.put(
                        timePs, "" + at(timePs).charAt(0) + at(timePs - skewPs).charAt(1));
        }
        return new ProbedCable(skewed);
    }

    ProbedCable sampled(double periodPs) {
        NavigableMap<Long, String> samples = new TreeMap<>();
        for (long changePs : levels.keySet()) {
            long timePs = Math.round(Math.ceil(changePs / periodPs) * periodPs);
            samples.put(timePs, at(timePs));
        }
        return new ProbedCable(samples);
    }

    /** With a wrong sample now and then, though none so near a change that it would only move that. */
    ProbedCable glitched(double periodPs, SplittableRandom random) {
        NavigableMap<Long, String> noisy = new TreeMap<>(levels);
        double apart = Math.max(4, 40_000 / periodPs);
        for (double sample = Math.ceil(levels.firstKey() / periodPs); ; ) {
            sample += Math.ceil(apart * random.nextDouble(2, 20));
            long timePs = Math.round(sample * periodPs);
            long nextPs = Math.round((sample + 1) * periodPs);
            if (nextPs >= endPs()) return new ProbedCable(noisy);
            if (!at(timePs).equals(at(timePs - (nextPs - timePs)))
                    || !at(timePs).equals(at(nextPs))) continue;
            char[] pairs = at(timePs).toCharArray();
            pairs[random.nextInt(2)] = "01z".charAt(random.nextInt(3));
            noisy.put(timePs, new String(pairs));
            noisy.put(nextPs, at(nextPs));
        }
    }

    String at(long timePs) {
        return levels.floorEntry(Math.max(timePs, levels.firstKey())).getValue();
    }

    /** As a simulator writes it, for {@link #PAIRS}. */
    String vcd() {
        StringBuilder text = new StringBuilder(
                "$timescale 1ps $end $var wire 1 ! a $end $var wire 1 % b $end $enddefinitions $end\n");
        levels.forEach(
                (timePs, pairs) -> text.append("#" + timePs + " " + pairs.charAt(0) + "! " + pairs.charAt(1) + "%\n"));
        return text.toString();
    }

    /** As Saleae exports the changes of four comparators, to the nanosecond, for {@link #COMPARATORS}. */
    String comparatorCsv() {
        StringBuilder text = new StringBuilder("Time [s],a1,a0,b1,b0\n");
        String before = "";
        for (Map.Entry<Long, String> change : levels.entrySet()) {
            String pairs = change.getValue();
            if (pairs.equals(before) && change.getKey() != endPs()) continue;
            before = pairs;
            text.append(
                    BigDecimal.valueOf(Math.round(change.getKey() / 1000.0), 9).toPlainString());
            for (char level : pairs.toCharArray()) text.append(level == '1' ? ",1,0" : level == '0' ? ",0,1" : ",0,0");
            text.append('\n');
        }
        return text.toString();
    }

    /** As an oscilloscope exports noisy volts, with the trigger in the middle, for {@link #PAIRS}. */
    String voltsCsv(long periodPs, SplittableRandom random) {
        StringBuilder text = new StringBuilder("x-axis,a,b\nsecond,Volt,Volt\n");
        for (long timePs = levels.firstKey(); timePs <= endPs(); timePs += periodPs) {
            text.append(timePs - endPs() / 2).append("E-12");
            for (char level : at(timePs).toCharArray())
                text.append(',')
                        .append((level == '1' ? 220 : level == '0' ? -220 : 0) + random.nextInt(-40, 41))
                        .append("E-3");
            text.append('\n');
        }
        return text.toString();
    }

    /** An oscilloscope's input: a filter of the second order, which rings if it is little damped, with noise before and after it. */
    record Scope(
            long periodPs,
            double swingVolts,
            double megahertz,
            double damping,
            double lineNoiseVolts,
            double ownNoiseVolts) {}

    String voltsCsv(Scope scope, SplittableRandom random) {
        StringBuilder text = new StringBuilder("Time [ps],a (mV),b (mV)\n");
        double stepPs = 250;
        double omega = 2 * Math.PI * scope.megahertz() * 1e-6 * stepPs;
        double[] volts = new double[2];
        double[] slope = new double[2];
        for (long timePs = levels.firstKey(); timePs <= endPs(); timePs += scope.periodPs()) {
            text.append(timePs);
            for (int pair = 0; pair < 2; pair++) {
                double driven = ("0z1".indexOf(at(timePs).charAt(pair)) - 1) * scope.swingVolts()
                        + scope.lineNoiseVolts() * random.nextGaussian();
                for (int step = 0; step < scope.periodPs() / stepPs; step++) {
                    slope[pair] += omega * (omega * (driven - volts[pair]) - 2 * scope.damping() * slope[pair]);
                    volts[pair] += slope[pair];
                }
                text.append(',')
                        .append(4 * Math.round(250 * (volts[pair] + scope.ownNoiseVolts() * random.nextGaussian())));
            }
            text.append('\n');
        }
        return text.toString();
    }
}
