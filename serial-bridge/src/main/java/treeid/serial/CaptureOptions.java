package treeid.serial;

import static java.util.stream.Collectors.joining;
import static treeid.support.InputException.quote;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import treeid.phy.Coin;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Topology;
import treeid.phy.dot.BusText;
import treeid.support.InputException;
import treeid.support.Quantities;
import treeid.tree.BringUp;
import treeid.tree.CoinScript;

/** The {@code option} lines of a capture: what decides a run besides its topology. The format spells them as {@code treeid run --ideal} takes them. */
final class CaptureOptions {
    private CaptureOptions() {}

    /** The coins of recorded nodes are in their edges. */
    static List<String> of(BringUp run, Set<Integer> recordedNodes) {
        List<String> words = new ArrayList<>();
        BusText.of(run.bus().settings(), BusSettings.ideal())
                .forEach((name, texts) ->
                        texts.forEach(text -> words.addAll(List.of("--" + name.replace('_', '-'), text))));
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
        Map<String, List<String>> settings = new HashMap<>();
        List<Consumer<BringUp>> steps = new ArrayList<>();
        for (int at = 0; at < words.size(); at += 2) {
            String text = words.get(at + 1);
            switch (words.get(at)) {
                case "--seed" -> steps.add(run -> run.seed(Quantities.count(text, Long.MIN_VALUE, Long.MAX_VALUE)));
                case "--trial" -> steps.add(run -> run.trial(Quantities.count(text, 0, Long.MAX_VALUE)));
                case "--until" -> steps.add(run -> run.until(Time.parse(text)));
                case "--coins" -> steps.add(run -> CoinScript.parse(text).stageIn(run));

                default ->
                    settings.computeIfAbsent(words.get(at).replaceFirst("^--", ""), name -> new ArrayList<>())
                            .add(text);
            }
        }
        // Some captures state every length, and yet have the option.
        if (topology.cables().stream().allMatch(cable -> cable.delay().isPresent()))
            settings.remove(Setting.CABLE.name());
        BringUp run = BringUp.of(Bus.of(topology, BusText.settings(settings, BusSettings.ideal())));
        steps.forEach(step -> step.accept(run));
        return run;
    }
}
