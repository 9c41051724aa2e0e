package treeid.tree.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import treeid.phy.Coin;
import treeid.phy.Length;
import treeid.phy.PhyState;
import treeid.phy.Time;
import treeid.phy.Tx;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Link;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Shapes;
import treeid.phy.engine.Snapshot;
import treeid.tree.BringUp;

/** Holds the facts in the sentences to the trace, which is kept here as a plain list. */
class NarratorTest {
    private static final Pattern SENT = Pattern.compile("(n\\d) sent (?:it )?(\\d+) ns ago");
    private static final Pattern WITHDRAWN = Pattern.compile("(?:withdrew it|until) (\\d+) ns ago");
    private static final Pattern PEER = Pattern.compile(" (n\\d)\\b");

    private final List<Snapshot> trace = new ArrayList<>();
    private final Set<String> kinds = new TreeSet<>();

    /** What the far end of a link drove at a moment. */
    private Tx drove(Link link, double ns) {
        return trace.stream()
                .filter(edge -> edge.node() == link.peer() && edge.time().nanos() <= ns)
                .reduce((first, second) -> second)
                .map(edge -> edge.port(link.peerPort()).driven())
                .orElse(Tx.IDLE);
    }

    private boolean says(String sentence, String phrase) {
        if (sentence.contains(phrase)) kinds.add(phrase);
        return sentence.contains(phrase);
    }

    private void check(Bus bus, Snapshot before, Snapshot after, String sentence) {
        double nowNs = after.time().nanos();
        if (says(sentence, "gives up"))
            assertThat(trace.stream()
                            .filter(edge -> edge.node() == after.node()
                                    && edge.time().nanos() > nowNs - 150_000
                                    && !edge.equals(after)))
                    .as(sentence)
                    .allMatch(edge -> edge.state() == before.state());
        if (sentence.contains("starts a bus reset, which"))
            assertThat(before.state()).as(sentence).isEqualTo(PhyState.A0_IDLE);
        Matcher named = PEER.matcher(sentence);
        if (!named.find()) return;
        Link link = bus.links(after.node()).stream()
                .filter(one -> bus.name(one.peer()).equals(named.group(1)))
                .findFirst()
                .orElseThrow();
        Tx now = drove(link, nowNs);
        if (Stream.of("is asking too", "is still asking", "senses the parent notify")
                        .filter(phrase -> says(sentence, phrase))
                        .count()
                > 0) assertThat(now).as(sentence).isEqualTo(Tx.PARENT_NOTIFY);
        if (says(sentence, "finds the line idle"))
            assertThat(after.port(link.port()).heard()).as(sentence).isEqualTo(Tx.IDLE);
        if (says(sentence, "collide"))
            assertThat(List.of(
                            before.port(link.port()).driven(),
                            after.port(link.port()).heard()))
                    .as(sentence)
                    .doesNotContain(Tx.IDLE, Tx.BUS_RESET);

        Matcher sent = SENT.matcher(sentence);
        double sentNs = sent.find() ? nowNs - Integer.parseInt(sent.group(2)) : Double.NaN;
        if (!Double.isNaN(sentNs))
            assertThat(drove(link, sentNs + 1))
                    .as(sentence)
                    .isNotEqualTo(drove(link, sentNs - 1))
                    .isNotEqualTo(Tx.IDLE);
        Matcher withdrawn = WITHDRAWN.matcher(sentence);
        if (withdrawn.find()) {
            double ns = nowNs - Integer.parseInt(withdrawn.group(1));
            assertThat(List.of(drove(link, ns - 1), drove(link, ns + 1) == Tx.PARENT_NOTIFY))
                    .as(sentence)
                    .containsExactly(Tx.PARENT_NOTIFY, false);
            assertThat(nowNs - ns).as(sentence).isLessThan(link.delay().nanos() + 100);
        }
        if (before.state() != PhyState.T3_ROOT_CONTENTION || after.state() != PhyState.T1_CHILD_HANDSHAKE) return;
        assertThat(after.port(link.port()).heard()).as(sentence).isEqualTo(Tx.PARENT_NOTIFY);
        boolean unbroken = trace.stream()
                .filter(edge -> edge.node() == link.peer() && edge.time().nanos() > sentNs + 1)
                .allMatch(edge -> edge.port(link.peerPort()).driven() == Tx.PARENT_NOTIFY);
        assertThat(says(sentence, "stale")).as(sentence).isEqualTo(!unbroken);
    }

    @Test
    void everyFactIsInTheTraceOnShortCablesAndLong() {
        for (int seed = 0; seed < 240; seed++) {
            Length cable = Length.parse(
                    List.of("1m", "4.5m", "70m", "80m", "120m", "200m").get(seed % 6));
            BringUp run = BringUp.of(Bus.of(
                            Shapes.parse(seed % 5 < 3 ? "pair" : "chain:4", 1),
                            BusSettings.defaults()
                                    .with(Setting.CABLE, cable)
                                    .with(
                                            Setting.START,
                                            seed % 12 < 6 ? BusSettings.Start.ANY : BusSettings.Start.TOGETHER)))
                    .seed(seed);
            if (seed % 4 == 1) run.stageCoins("n0", List.of(Coin.FAST)).stageCoins("n1", List.of(Coin.FAST));
            if (seed % 7 == 0) run.until(Time.parse("1ms"));
            Narrator narrator = new Narrator(run.bus());
            trace.clear();
            run.listen((before, after) -> {
                        trace.add(after);
                        check(run.bus(), before, after, narrator.tell(before, after));
                    })
                    .run();
        }
        assertThat(kinds).hasSize(7);
    }
}
