package treeid.diagnostics.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each row is an attempt to make a verdict lie. A log is written as steps, each a time and a word of the table. */
class VerdictTest {
    private static final String CORE = "firewire_core 0000:04:00.0: ";
    private static final String OHCI = "firewire_ohci 0000:04:00.0: ";
    private static final String TRACE = " irq/9-fw-7 [000] ...1. TIME: ";
    private static final Map<String, String> LINES = Map.ofEntries(
            Map.entry("boot", "Linux version 6.12.0"),
            Map.entry("added", OHCI + "added OHCI v1.10 device as card 0, 4 IR + 8 IT contexts, quirks 0x2"),
            Map.entry("added-b", "firewire_ohci 0000:07:00.0: added OHCI v1.10 device as card 1, 4 IR"),
            Map.entry("host", CORE + "created device fw0: GUID 0011223344556677, S400"),
            Map.entry("host-b", "firewire_core 0000:07:00.0: created device fw1: GUID 0011223344556678, S400"),
            Map.entry("host-again", CORE + "rediscovered device fw0"),
            Map.entry("found", CORE + "created device fw2: GUID 8899aabbccddeeff, S100"),
            Map.entry("config", CORE + "phy config: new root=ffc1, gap_count=5"),
            Map.entry("config3", CORE + "phy config: new root=ffc2, gap_count=7"),
            Map.entry("config63", CORE + "phy config: new root=ffc0, gap_count=63"),
            Map.entry("no-ack", CORE + "giving up on node ffc0: reading config rom failed: no ack"),
            Map.entry("cut-short", CORE + "giving up on node ffc0: reading config rom failed: bus reset"),
            Map.entry("no-ids", OHCI + "no self IDs"),
            Map.entry("spurious", OHCI + "ignoring spurious self IDs"),
            Map.entry("no-phy", OHCI + "failed to read phy reg 2"),
            Map.entry("removed", OHCI + "removed fw-ohci device"),
            Map.entry("too-many", OHCI + "malconfigured bus"),
            Map.entry("novel-error", OHCI + "frobnication failed"),
            Map.entry("novel", OHCI + "frobnicating"),
            Map.entry("disk-error", "firewire_sbp2 fw2.0: ORB reply timed out, rcode 0x11"),
            Map.entry("other-driver", "igb 0000:09:00.0: failed to read phy reg 2"),
            Map.entry("found-again", CORE + "rediscovered device fw2"),
            Map.entry("found-other", CORE + "created device fw3: GUID 8899aabbccddee00, S100"),
            Map.entry("sound-error", "snd-dice fw2.0: transaction failed: no ack"),
            Map.entry("iommu", "DMAR: [DMA Read] Request device [04:00.1] fault addr fffff000"),
            Map.entry("other-iommu", "DMAR: [DMA Read] Request device [09:00.0] fault addr fffff000"),
            Map.entry("reset", TRACE + "irqs: card_index=0 events=busReset"),
            Map.entry("swapped", set("528c7f80")),
            Map.entry("usb", "usb 1-1: new high-speed USB device"),
            Map.entry("alone", set("807f8c52")),
            Map.entry("pair", set("807f0882 817f8cd0")),
            Map.entry("pair5", set("80450880 81458cd2")),
            Map.entry("pair0", set("80400880 81408cd2")),
            Map.entry("mismatch", set("807f0880 81458cd2")),
            Map.entry("link-off", set("803f0882 817f8cd0")),
            Map.entry("half", OHCI + "selfID 0: 807f0882, phy 0"),
            Map.entry("traced-alone", traced("0x807f8c52")),
            Map.entry("traced-pair", traced("0x807f0882,0x817f8cd0")),
            Map.entry("marker", TRACE + "tracing_mark_write: end"));

    private static String set(String quadlets) {
        String[] words = quadlets.split(" ", -1);
        return OHCI + words.length + " selfIDs, generation 1, local node ID ffc" + (words.length - 1)
                + Arrays.stream(words)
                        .map(word -> "\n[TIME] " + OHCI + "selfID 0: " + word + ", phy 0")
                        .collect(Collectors.joining());
    }

    private static String traced(String quadlets) {
        return TRACE + "bus_reset_handle: card_index=0 generation=1 node_id=0xffc0 bm_abdicate=false self_ids={"
                + quadlets + "}";
    }

    /** A step such as {@code 10+0.5x8:config} comes eight times, half a second apart. */
    private static String log(String steps) {
        StringBuilder log = new StringBuilder();
        for (String step : steps.split(" ", -1)) {
            String[] parts = step.split(":", -1);
            String[] times = (parts[0] + "+0x1").split("[+x]", -1);
            String line = Objects.requireNonNull(LINES.get(parts[1]), step);
            for (int i = 0; i < Integer.parseInt(times[2]); i++) {
                double time = Double.parseDouble(times[0]) + i * Double.parseDouble(times[1]);
                log.append(((line.startsWith(TRACE) ? "" : "[TIME] ") + line + "\n")
                        .replace("TIME", String.format(Locale.ROOT, "%.6f", time)));
            }
        }
        return log.toString();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            healthy         | 1:added 2:host 9:config 10:found
            healthy         | 1:added 2:host 9:found 9.1:config 500:usb
            healthy         | 2:host 9:config 40:no-ack 60:config 61:found
            healthy         | 2:host 9:found 10:other-driver 11:novel
            healthy         | 1:no-phy 5:added 6:host 9:found
            healthy         | 1:added 1:added-b 2:host 2:host-b 9:found
            healthy         | 9+0.2x7:config 11:found
            healthy         | 9+0.2x7:pair 30:usb
            healthy         | 9:mismatch 10:pair5
            healthy         | 9+3600x30:pair
            healthy         | 1:added 2:host 21:found 10:traced-alone 20:traced-pair 90:marker
            host-alone      | 1:added 2:host
            host-alone      | 1:added 1:added-b 2:host 2:host-b
            host-alone      | 2:host 2:host-b
            host-alone      | 9:pair 10:found 20:alone
            host-alone      | 2:host 9:found 0:boot 1:added 2:host
            host-alone      | 2:host 9:found 1:added 2:host
            host-alone      | 2:host 9:found 20:removed 30:added 31:host
            host-alone      | 1:added 2:host 9:found 20:traced-alone
            device-silent   | 2:host 9:found 50:config 80:no-ack
            device-silent   | 9:pair 40:no-ack 41:pair5
            device-silent   | 9:link-off
            device-silent   | 2:host 9:config 90:usb
            device-silent   | 1:added 2:host 50:no-ack 10:traced-alone 20:traced-pair
            device-silent   | 1:added 2:host 10:traced-alone 20:traced-pair 90:marker
            card-fault      | 2:host 9:found 20:no-phy
            card-fault      | 1:no-phy 2:added
            gap-mismatch    | 9:found 20:spurious
            gap-mismatch    | 9:mismatch 10:found
            gap-mismatch    | 9:pair0
            broken-self-ids | 9:pair 10:found 20:no-ids
            broken-self-ids | 9+0.2x7:no-ids 60:usb
            outside-limits  | 9:too-many
            reset-storm     | 9:found 20+0.2x7:config
            reset-storm     | 9+0.2x7:pair 12:usb
            reset-storm     | 9:found 20+3x30:config
            reset-storm     | 9+0.5x100:config 59:found
            reset-storm     | 9+0.5x100:config 900:usb
            reset-storm     | 9+0.2x7:pair 60+0.2x7:pair
            unclear         | 0:boot 1:usb
            unclear         | 1:added
            unclear         | 9:novel
            unclear         | 9:host-again
            unclear         | 9:config
            unclear         | 9:found 60:config
            unclear         | 9:found 60:config63
            unclear         | 2:host 9:found 60:host-again
            unclear         | 9:found 10:cut-short
            unclear         | 9:found 10:novel-error
            unclear         | 9:found 10:disk-error
            unclear         | 9:found 10:removed
            unclear         | 9:found 0:boot 1:usb
            unclear         | 9:config3 40:no-ack 50:found
            unclear         | 9:pair5 9.4:pair
            reset-storm     | 9:pair5 9.4:pair 10:pair5 10.4:pair 11:pair5
            unclear         | 9:pair 20:half
            reset-storm     | 2:host 9:found 20+1.24x3:host-again
            reset-storm     | 2:host 9:found 20+1.24x4:config
            reset-storm     | 2:host 9:found 20:cut-short 21:cut-short 23.5:cut-short
            reset-storm     | 2:host 9:found 20+60x4:found-again
            healthy         | 2:host 9:found 20+60x3:found-again
            healthy         | 2:host 9:found 20+1.24x3:found-again 900:usb
            broken-self-ids | 9+1x3:swapped
            reset-unfinished | 2:host 9:found 20:reset 90:marker
            reset-unfinished | 2:host 9:found 20+0.01x5:reset
            unclear         | 2:host 9:found 20:reset
            healthy         | 2:host 9:found 20:reset 20.001:traced-pair 21:marker
            device-unstable | 2:host 9:found 50:found 57:found 70:usb
            device-unstable | 2:host 9:found 50:disk-error 80:disk-error
            device-unstable | 2:host 9:found 50:sound-error 80:sound-error
            device-unstable | 2:host 9:found 50:disk-error 80:disk-error 81:found-other
            unclear         | 2:host 9:found 50:disk-error 81:found-other
            healthy         | 2:host 9:found 5000:found 9000:found
            card-fault      | 1:added 2:host 9:found 20:iommu
            card-fault      | 9:found 10:found-other 20:iommu
            healthy         | 1:added 2:host 9:found 20:other-iommu
            card-fault      | 1:added 30:usb
            """)
    void verdictHoldsHoweverTheLogIsMailed(String kind, String steps) {
        String log = log(steps);
        assertThat(ReadLog.of(log).kind()).isEqualTo(kind);
        ReadLog mailed = ReadLog.of(log.replaceAll("(?m)(.{1,44})(?: |\n)", "> $1\r\n"));
        assertThat(mailed.kind()).isEqualTo(kind);
        assertThat(mailed.log().unknownLines()).hasSize(steps.contains("novel") ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            host-alone    | ieee1394: Host added: ID:BUS[0-00:1023]  GUID[0011223344556677]
            unclear       | ieee1394: Host added: ID:BUS[0-01:1023]  GUID[0011223344556677]
            healthy       | ieee1394: Node added: ID:BUS[0-00:1023]  GUID[8899aabbccddeeff]
            unclear       | ieee1394: Node added: ID:BUS[0-00:1023]  GUID[8899aabbccddeeff]; ieee1394: Node suspended: ID:BUS[0-00:1023]  GUID[8899aabbccddeeff]
            device-silent | ieee1394: Error parsing configrom for node 0-00:1023
            reset-storm   | ieee1394: Stopping reset loop for IRM sanity
            unclear       | firewire0: 2 nodes, maxhop <= 1, cable IRM = 1; firewire0: New S400 device ID:8899aabbccddeeff; sbp0:0:0 login failed
            device-unstable | firewire0: 2 nodes, maxhop <= 1, cable IRM = 1; firewire0: New S400 device ID:8899aabbccddeeff; (da0:sbp0:0:0:0): CAM status: Command timeout; (da0:sbp0:0:0:0): lost device
            unclear       | fwohci0: <VIA> mem 0xfe0 irq 19 at device 0.0; firewire0: 2 nodes, maxhop <= 1, cable IRM = 1; firewire0: New S400 device ID:8899aabbccddeeff; interrupt storm detected on "irq19:"
            unclear       | firewire_core: created device fw1: GUID 2; scsi host6: SBP-2 IEEE-1394; sd 6:0:0:0: [sdb] Attached SCSI disk; I/O error, dev sdb, sector 8
            healthy       | firewire_core: created device fw1: GUID 2; scsi host6: SBP-2 IEEE-1394; sd 6:0:0:0: [sdb] Attached SCSI disk; sd 7:0:0:0: [sdb] Attached SCSI disk; I/O error, dev sdb, sector 8
            card-fault    | ohci1394: fw-host0: Get PHY Reg timeout [0x0/0x0/100]; ohci1394: fw-host0: OHCI-1394 1.1 (PCI): IRQ=[9]
            host-alone    | fwohci0: fwohci_intr_core: BUS reset; firewire0: 1 nodes, maxhop <= 0 cable IRM irm(0)  (me)
            unclear       | fwohci0: BUS reset; firewire0: 2 nodes, maxhop <= 1, cable IRM = 1 (me)
            healthy       | firewire0: 2 nodes, maxhop <= 1, cable IRM = 1; firewire0: New S400 device ID:8899aabbccddeeff
            device-silent | firewire0: 2 nodes, maxhop <= 1, cable IRM = 1; fwohci0: txd err= 3 miss Ack err
            host-alone    | firewire_ohci: Added fw-ohci device 0000:04:00.0; firewire_ohci: Added fw-ohci device 0000:07:00.0; firewire_core: created device fw0: GUID 1; firewire_core: created device fw1: GUID 2
            """)
    void olderDriversAreUnderstood(String kind, String lines) {
        ReadLog read = ReadLog.of(lines.replace("; ", "\n"));
        assertThat(read.kind()).isEqualTo(kind);
        assertThat(read.log().unknownLines()).isEmpty();
    }

    @Test
    void burstIsToldWithItsEnd() {
        assertThat(ReadLog.of(log("9+0.2x7:pair 30:usb")).log().verdict().text())
                .contains("7 resets in 1.2 s", "has ended", "20 s after");
    }

    @Test
    void repeatsWithoutTimesOnlyMayBeAStorm() {
        Verdict verdict = ReadLog.of("807f0882 817f8cd0\n".repeat(12)).log().verdict();
        assertThat(verdict.kind()).isEqualTo(Verdict.Kind.UNCLEAR);
        assertThat(verdict.text()).contains("may be a storm");
        assertThat(verdict.nextStep()).contains("events/firewire/bus_reset_handle/enable");
    }

    @ParameterizedTest
    @CsvSource({"15, healthy", "16, outside-limits"})
    void sixteenHopsAreAllowed(int middleNodes, String kind) {
        StringBuilder chain = new StringBuilder("807f8494");
        for (int id = 1; id <= middleNodes + 1; id++)
            chain.append(' ').append(Quadlets.hex((id << 24) | (id <= middleNodes ? 0x807f84e4 : 0x807f8cd4)));
        assertThat(ReadLog.of(chain.toString()).kind()).isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "iommu=pt | DMAR: [DMA Write] Request device [04:00.0] fault addr 1000",
                "iommu=pt | AMD-Vi: Event logged [IO_PAGE_FAULT device=04:00.0 domain=0x0011]",
                "32-bit   | firewire_ohci: probe of 0000:04:00.0 failed with error -12",
                "acpi     | firewire_ohci 0000:04:00.0: can't find IRQ for PCI INT A",
                "MSI      | firewire_ohci 0000:04:00.0: irq 44 for MSI/MSI-X"
            })
    void faultOfTheComputerHasItsOwnNextStep(String advice, String line) {
        Verdict verdict =
                ReadLog.of(log("1:added") + "[2.0] " + line + "\n").log().verdict();
        assertThat(verdict.kind()).isEqualTo(Verdict.Kind.CARD_FAULT);
        assertThat(verdict.nextStep()).contains(advice);
    }

    @Test
    void unfinishedResetNamesALoopFirst() {
        assertThat(ReadLog.of(log("20:reset 90:marker")).log().verdict().nextStep())
                .startsWith("Look for a loop");
    }

    @Test
    void noErrorAtTheEndLeavesALogHealthy() {
        List<String> errors = Stream.concat(
                        Stream.of(
                                        "no-ack",
                                        "cut-short",
                                        "no-ids",
                                        "spurious",
                                        "no-phy",
                                        "removed",
                                        "too-many",
                                        "novel-error",
                                        "disk-error",
                                        "sound-error",
                                        "reset",
                                        "mismatch",
                                        "swapped",
                                        "alone",
                                        "half")
                                .map(LINES::get),
                        Stream.of(
                                OHCI + "isochronous cycle too long",
                                OHCI + "DMA context ARReq has stopped, error code: evt_unknown",
                                OHCI + "PCI posted write error",
                                "pci 0000:04:00.0: Removing from iommu group 12",
                                OHCI + "bad self ID 1/2 (807f8c52 != ~00000000)",
                                CORE + "giving up on refresh of device fw2",
                                CORE + "unsolicited response (source ffc0, tlabel 1)",
                                CORE + "topology build failed",
                                "firewire_sbp2 fw2.0: failed to reconnect",
                                "snd_bebob fw2.0: Detect discontinuity of CIP: 10 18",
                                "snd_fireworks fw2.0: something went wrong: error -5"))
                .toList();
        List<String> filler = List.of("usb", "other-driver", "novel", "marker");
        Random random = new Random(1394);
        for (String start : List.of(
                "1:added 2:host 9:config 10:found",
                "9:pair 10:found",
                "9:found 10:found-other",
                "9:pair",
                "2:host 5:no-ack 9:found"))
            for (String error : errors) {
                double time = 11 + Math.pow(10, 4 * random.nextDouble());
                String healthy = log(start + " 11:" + filler.get(random.nextInt(filler.size())));
                assertThat(ReadLog.of(healthy).kind()).as(healthy).isEqualTo("healthy");
                String sick = healthy
                        + ((error.startsWith(TRACE) ? "" : "[TIME] ") + error + "\n")
                                .replace("TIME", String.format(Locale.ROOT, "%.6f", time));
                assertThat(ReadLog.of(sick).kind()).as(sick).isNotEqualTo("healthy");
                assertThat(ReadLog.of(sick + log((time + 5000) + ":usb")).kind())
                        .as(sick)
                        .isNotEqualTo("healthy");
            }
    }
}
