package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import treeid.phy.ArbitrationStatus;
import treeid.phy.ArbitrationStatus.Gap;
import treeid.phy.PhyState;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.engine.BusListener;
import treeid.tree.selfid.ConfigPacket;

/** PHY packets, the gaps and the short reset, against what was measured on real buses. */
class ArbitrationTest {
    private static final String DECK = "deck [edition=1995]; ";

    private static BringUpResult run(String statements, long seed, BusListener listener) {
        return BringUp.of(TestBus.inline(statements).freeClocks().bus())
                .seed(seed)
                .listen(listener)
                .run();
    }

    private static BringUpResult run(String statements) {
        return run(statements, 1, (before, after) -> {});
    }

    private static Generation last(BringUpResult result) {
        return result.generations().get(result.generations().size() - 1);
    }

    private static List<Integer> gapCounts(Generation generation) {
        Election election = generation.election();
        return IntStream.range(0, election.bus().size())
                .mapToObj(node ->
                        election.identities().orElseThrow().selfId(node).chip().gapCount())
                .toList();
    }

    private static List<String> initiators(Generation generation) {
        Election election = generation.election();
        return IntStream.range(0, election.bus().size())
                .filter(node -> election.identities().orElseThrow().selfId(node).initiatedReset())
                .mapToObj(election.bus()::name)
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            deck--host                | host | host | 8 8
            deck--analyser--host      | host |      | 8 8 8
            deck--hub--analyser--host | host |      | 8 8 63 8
            deck--hub--analyser--host | hub  | hub  | 8 8 63 8
            """)
    void doubledResetGivesTheBitsAndCountsOfRealHardware(String cables, String asker, String initiator, String counts) {
        String chips = cables.contains("analyser") ? "; analyser [counts_doubled_reset=true]" : "";
        for (int seed = 0; seed < 5; seed++) {
            Generation doubled = last(run(
                    DECK + cables + chips + "; " + asker + " [at=\"1ms config gap=8; 2ms short-reset\"]",
                    seed,
                    (before, after) -> {}));
            assertThat(doubled.reset()).isEqualTo(ResetKind.DOUBLED);
            assertThat(doubled.doubledAfter().orElseThrow().nanos()).isBetween(2300.0, 3250.0);
            assertThat(initiators(doubled)).isEqualTo(initiator == null ? List.of() : List.of(initiator));
            assertThat(gapCounts(doubled).stream().map(String::valueOf)).containsExactly(counts.split(" ", -1));
        }
    }

    /** Measured from the end of a packet's last quadlet, by a node that receives it. */
    @ParameterizedTest
    @CsvSource({"7, 1690, 1380", "8, 1830, 1580", "44, 7710,"})
    void gapsComeWhenTheyWereMeasuredTo(int gapCount, double subactionNs, Double resetGapNs) {
        Map<Object, Double> lastNs = new HashMap<>();
        run("a--b; b [at=\"1ms config gap=" + gapCount + "\"]", 1, (before, after) -> {
            if (after.node() != 0) return;
            if (after.port(0).received() != before.port(0).received())
                lastNs.put("packet", after.time().nanos());
            Gap gap = after.arbitration().orElseThrow().gap();
            if (gap != before.arbitration().map(ArbitrationStatus::gap).orElse(Gap.NONE))
                lastNs.put(gap, after.time().nanos());
        });
        assertThat(lastNs.get(Gap.SUBACTION) - lastNs.get("packet")).isCloseTo(subactionNs, within(50.0));
        if (resetGapNs != null)
            assertThat(lastNs.get(Gap.ARBITRATION_RESET) - lastNs.get(Gap.SUBACTION))
                    .isCloseTo(resetGapNs, within(50.0));
    }

    @Test
    void packetsAreThoseSeenOnRealBuses() {
        assertThat(new ConfigPacket(OptionalInt.of(2), OptionalInt.of(7)).quadlet())
                .isEqualTo(0x02C70000);
        assertThat(ConfigPacket.decode(0x00EC0000)).contains(new ConfigPacket(OptionalInt.of(0), OptionalInt.of(44)));
        assertThat(ConfigPacket.decode(0x02040300)).isEmpty();
    }

    @Test
    void gapCountOutlastsOneResetAndNotTwo() {
        BringUpResult result = run("a--b--c; c [at=\"1ms config gap=7; 2ms short-reset; 3ms short-reset\"]");
        assertThat(result.generations())
                .map(ArbitrationTest::gapCounts)
                .containsExactly(List.of(63, 63, 63), List.of(7, 7, 7), List.of(63, 63, 63));
    }

    @Test
    void nodeThatSetsIbrWritesItsOldCountBack() {
        BringUpResult result = run("a--b; b [at=\"1ms config gap=5; 2ms short-reset; 3ms long-reset\"]");
        assertThat(gapCounts(last(result))).containsExactly(63, 5);
        assertThat(last(result).reset()).isEqualTo(ResetKind.LONG);
        assertThat(result.warnings()).singleElement().asString().contains("the gap counts differ (5 and 63)");
    }

    @Test
    void namedNodeBecomesRootAndAllOthersClearTheirBit() {
        BringUpResult result =
                run("a--b--c; c [force_root=true]; b [at=\"1ms config root=a; 2ms short-reset; 3ms short-reset\"]");
        assertThat(result.generations())
                .map(generation -> generation.election().root().orElseThrow())
                .containsExactly(2, 0, 0);
        assertThat(result.phyIds()).containsExactly(Map.entry("a", 2), Map.entry("b", 1), Map.entry("c", 0));
        assertThat(result.election().figures().electionTime().orElseThrow().nanos())
                .isLessThan(2000);
    }

    @Test
    void nodesThatAskAtOnceEachGetTheirTurn() {
        String sends = " [at=\"1ms config gap=10\"]; ";
        List<Integer> senders = new ArrayList<>();
        BringUpResult result =
                run("a--b--c--d; b--e; a" + sends + "b" + sends + "d" + sends + "e" + sends, 1, (before, after) -> {
                    if (after.state() == PhyState.TX_TRANSMIT && before.state() != after.state())
                        senders.add(after.node());
                });
        assertThat(senders).containsExactlyInAnyOrder(0, 1, 3, 4);
        assertThat(result.election().figures().resets()).isZero();
    }

    @Test
    void resetsThatAreAskedForTogetherAreOneGeneration() {
        BringUpResult result = run("a--b--c; a [at=\"1ms short-reset\"]; c [at=\"1ms short-reset\"]");
        assertThat(result.generations()).hasSize(2);
        assertThat(last(result).cause()).isEqualTo("a asks for a short reset; c asks for a short reset");
        assertThat(initiators(last(result))).hasSize(1);
    }

    @Test
    void nodeOf1995HasOnlyTheLongReset() {
        Generation generation = last(run(DECK + "deck--host; deck [at=\"1ms short-reset\"]"));
        assertThat(generation.reset()).isEqualTo(ResetKind.LONG);
        assertThat(generation.cause()).contains("no short one");
    }

    @Test
    void actionThatCouldNotBeDoneIsNotPassedOver() {
        assertThat(run("a--b; a--b; a [at=\"1ms short-reset\"]").warnings())
                .anyMatch(text -> text.contains("a never did '1ms short-reset'"));
        assertThat(run("a--b [unplug_at=\"1ms\"]; a [at=\"2ms config root=b\"]").warnings())
                .anyMatch(text -> text.contains("b had no ID on its bus"));
        assertThatThrownBy(() -> run("a--b; a [at=\"1ms config root=z\"]")).hasMessageContaining("'z'");
    }

    @Test
    void rootWithItsLinkOffAndAGapCountOfZeroGetARemark() {
        assertThat(run("a--b; a [force_root=true, link=false, gap_count=0]; b [gap_count=0]")
                        .warnings())
                .hasSize(2)
                .anyMatch(text -> text.contains("the link of the root, a, is off"))
                .anyMatch(text -> text.contains("a gap count of 0"));
    }

    @ParameterizedTest
    @CsvSource({
        "deck--hub--analyser--host, short, false, 8",
        "deck--hub--analyser--host, long, true, 8",
        "deck--analyser--host, short, true, 7",
        "deck--analyser--host, long, true, 7"
    })
    void resetLoopOf2024(String cables, String repair, boolean settles, int gapCount) {
        for (int seed = 0; seed < 5; seed++) {
            BringUpResult result = run(
                    DECK + cables + "; analyser [counts_doubled_reset=true]; host [manager=linux, repair=" + repair
                            + "]",
                    seed,
                    (before, after) -> {});
            assertThat(result.settled()).isEqualTo(settles);
            assertThat(result.election().outcome()).isEqualTo(Outcome.ELECTED);
            assertThat(Set.copyOf(gapCounts(last(result))))
                    .isEqualTo(settles ? Set.of(gapCount) : Set.of(gapCount, 63));
        }
    }

    @Test
    void busThatIsCutOffBeforeItsManagerIsDoneHasNotSettled() {
        Bus bus = TestBus.inline(
                        DECK
                                + "deck--hub--analyser--host; analyser [counts_doubled_reset=true]; host [manager=linux, repair=short]")
                .bus();
        for (int micros = 170; micros < 1500; micros += 7)
            assertThat(BringUp.of(bus).until(Time.ofNanos(1000L * micros)).run().settled())
                    .as("%d us", micros)
                    .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a [force_root=true]                                  | a    | 7  | finds that the gap count is 63
            a [force_root=true, link=false]                      | host | 7  | the link of the root, a, is off
            a [force_root=true, cycle_master=false]              | host | 7  | cannot be cycle master
            a [force_root=true, contender=true, link=false]      | host | 7  | the resource manager's link is off
            a [force_root=true, gap_count=5]                     | host | 7  | the gap counts differ
            a [force_root=true]; b [speed=beta]                  | a    | 63 | is content
            """)
    void managerFollowsLinux(String chips, String root, int gapCount, String reason) {
        BringUpResult result = run("a--b--host; host [manager=linux]; " + chips);
        assertThat(result.generations().get(0).notes())
                .singleElement()
                .asString()
                .contains(reason);
        assertThat(result.bus().name(result.election().root().orElseThrow())).isEqualTo(root);
        assertThat(gapCounts(last(result))).containsOnly(gapCount);
        assertThat(result.settled()).isTrue();
    }
}
