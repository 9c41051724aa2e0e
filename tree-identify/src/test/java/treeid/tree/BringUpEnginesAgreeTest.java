package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import treeid.phy.Timers;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.NodeSettings;
import treeid.phy.engine.Snapshot;

/** Both engines give the same trace and the same result. {@code -Dtreeid.cases=20000} makes a longer search. */
class BringUpEnginesAgreeTest {
    private static final int CASES = Integer.getInteger("treeid.cases", 160);

    @Test
    void onOddBusesThroughSelfIdAndPlugEvents() {
        Set<String> met = new TreeSet<>();
        for (int seed = 0; seed < CASES; seed++) {
            OddCase odd = OddCase.wild(seed);
            List<Snapshot> plainTrace = new ArrayList<>();
            List<Snapshot> skippingTrace = new ArrayList<>();
            BringUpResult plain = run(odd, BusSettings.Stepping.EVERY_TICK, plainTrace);
            BringUpResult skipping = run(odd, BusSettings.Stepping.SKIPPING, skippingTrace);
            assertThat(skippingTrace).as("the trace of %s", odd).isEqualTo(plainTrace);
            assertThat(readings(skipping)).as("the result of %s", odd).isEqualTo(readings(plain));
            assertNoAlarmOutlivesItsLoop(plain, odd);
            met.addAll(kinds(plain));
        }
        // Agreement means little unless the cases reach the corners.
        assertThat(met)
                .contains("elected", "loop", "failed", "IDs", "plug event", "reset in self-ID", "loop unplugged");
    }

    private static BringUpResult run(OddCase odd, BusSettings.Stepping stepping, List<Snapshot> trace) {
        try {
            return odd.bringUp(stepping)
                    .listen((before, after) -> trace.add(after))
                    .run();
        } catch (RuntimeException e) {
            throw new AssertionError(stepping + " failed on " + odd, e);
        }
    }

    /** A flag that is set again after it was cleared can be wrong in both engines alike, so agreement would miss it. */
    private static void assertNoAlarmOutlivesItsLoop(BringUpResult result, OddCase odd) {
        if (result.bus().nodes().stream()
                .anyMatch(node -> node.forceRoot() || node.configTimeoutTicks() < Timers.CONFIG_TIMEOUT)) return;
        for (int at = 1; at < result.generations().size(); at++) {
            for (NodeSettings node : result.bus().nodes()) {
                Election before = result.generations().get(at - 1).partOf(node.name());
                Election after = result.generations().get(at).partOf(node.name());
                // A node that has yet to time out may still do so before the reset reaches it.
                if (before.outcome() == Outcome.LOOP && after.outcome() == Outcome.ELECTED && alarmed(before, node))
                    assertThat(alarmed(after, node))
                            .as("the alarm of %s in %s", node.name(), odd)
                            .isFalse();
            }
        }
    }

    private static boolean alarmed(Election part, NodeSettings node) {
        return part.node(part.bus().topology().indexOf(node.name())).loopTimeout();
    }

    private static Set<String> kinds(BringUpResult result) {
        Set<String> kinds = new TreeSet<>(Set.of(result.election().outcome().word()));
        if (!result.phyIds().isEmpty()) kinds.add("IDs");
        if (result.generations().size() > 1) kinds.add("plug event");
        if (result.warnings().stream().anyMatch(warning -> warning.contains("its signals collide")))
            kinds.add("reset in self-ID");
        if (result.generations().get(0).election().outcome() == Outcome.LOOP
                && result.election().outcome() != Outcome.LOOP) kinds.add("loop unplugged");
        return kinds;
    }

    private static List<Object> readings(BringUpResult result) {
        List<Object> readings = new ArrayList<>(List.of(result.end(), result.warnings(), result.phyIds()));
        for (Generation generation : result.generations()) {
            readings.add(List.of(generation.start(), generation.cause()));
            for (Election part : generation.parts()) {
                readings.add(List.of(
                        part.outcome(),
                        part.root(),
                        part.figures().electionTime(),
                        part.figures().rounds(),
                        part.figures().contentionTime(),
                        part.figures().resets(),
                        part.warnings(),
                        part.rounds(),
                        part.identities().map(Identities::quadlets),
                        part.diagnosis().map(told -> List.of(told.cause(), told.details(), told.advice()))));
                for (int node = 0; node < part.bus().size(); node++)
                    readings.add(List.of(
                            part.node(node).state(),
                            part.node(node).parent(),
                            part.node(node).loopTimeout()));
            }
        }
        return readings;
    }
}
