package treeid.serial;

import static java.util.stream.Collectors.joining;
import static treeid.phy.InputException.quote;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import treeid.phy.Coin;
import treeid.phy.InputException;
import treeid.phy.Quantities;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Topology;
import treeid.phy.bus.internal.Attributes;
import treeid.tree.BringUp;
import treeid.tree.internal.source.CoinScript;

/** What decides a run besides its topology, as the options of {@code treeid run} that a capture stores. */
final class CaptureOptions {
    private CaptureOptions() {}

    /** The coins of recorded nodes are in their edges. */
    static List<String> of(BringUp run, Set<Integer> recordedNodes) {
        List<String> words = new ArrayList<>(Attributes.options(run.bus().settings()));
        if (run.trial() != 0) words.addAll(List.of("--trial", String.valueOf(run.trial())));
        run.stagedCoins().forEach((node, coins) -> {
            if (!recordedNodes.contains(run.bus().topology().indexOf(node)))
                words.addAll(List.of(
                        "--coins", node + "=" + coins.stream().map(Coin::word).collect(joining(","))));
        });
        run.until().ifPresent(until -> words.addAll(List.of("--until", until.exact())));
        words.addAll(List.of("--seed", String.valueOf(run.seed())));
        return words;
    }

    static BringUp read(List<String> words, Topology topology) {
        if (words.size() % 2 != 0)
            throw new InputException("the option " + quote(words.get(words.size() - 1)) + " has no value");
        BusSettings.Builder settings = BusSettings.builder();
        List<Consumer<BringUp>> steps = new ArrayList<>();
        for (int at = 0; at < words.size(); at += 2) {
            String text = words.get(at + 1);
            switch (words.get(at)) {
                case "--seed" -> steps.add(run -> run.seed(Quantities.count(text, Long.MIN_VALUE, Long.MAX_VALUE)));
                case "--trial" -> steps.add(run -> run.trial(Quantities.count(text, 0, Long.MAX_VALUE)));
                case "--until" -> steps.add(run -> run.until(Time.parse(text)));
                case "--coins" -> steps.add(run -> CoinScript.parse(text).stageIn(run));
                case "--cable" -> {} // The stored bus states every length.
                default ->
                    Attributes.named(words.get(at), Attributes.OF_BUS)
                            .read(text)
                            .setter()
                            .accept(settings);
            }
        }
        BringUp run = BringUp.of(Bus.of(topology, settings.build()));
        steps.forEach(step -> step.accept(run));
        return run;
    }
}
