package treeid.diagnostics.log;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The lines of other drivers about a FireWire card or its disks. They name these by a PCI address or a SCSI host's number, which
 * the earlier lines have taught.
 */
final class NeighbourLines {
    private static final int MOST_NAMES = 16;
    private static final Pattern CARD = Pattern.compile(
            "(?:firewire_(?:ohci|core)|ohci1394|fw-ohci device) ([0-9a-f]{4}:([0-9a-f]{2}):[0-9a-f]{2}\\.\\d)");
    private static final Pattern DISK_HOST =
            Pattern.compile("scsi ?(?:host)?(\\d{1,5}) ?: (?:scsi emulation for )?(?:sbp-2 ieee-1394|ieee-1394 sbp-2)");
    private static final Pattern IOMMU_FAULT = Pattern.compile(
            "(?:request device \\[|io_page_fault device=)(?:[0-9a-f]{4}:)?([0-9a-f]{2}):[0-9a-f]{2}\\.\\d");
    private static final Pattern DISK_FAILURE = Pattern.compile(
            "offline|i/o error|timing out|failed result|did_(?:bus_busy|no_connect|time_out|abort|error)|timeout|login failed|retries exhausted|lost device");
    private static final Pattern DISK_LETTERS = Pattern.compile("\\[(sd[a-z]{1,2})]");
    private static final Pattern BSD_CARD = Pattern.compile("fwohci\\d+: <.* irq (\\d{1,4})|\\b(sbp\\d{1,2})(?=[: ])");

    /** Each card's address, by its PCI bus. The IOMMU may blame another function of the card, or the bridge before it. */
    private final Map<String, String> cards = new HashMap<>();

    private final Set<String> diskNames = new HashSet<>();

    private String bsdIrq = "";
    private String iommuLine = "";

    /** What a line means, if that is known, and the card that it is about, if it names one. */
    record Finding(@Nullable DriverMessage message, String controller) {}

    /** Takes a line in lower case. */
    Optional<Finding> read(String text) {
        learn(text);
        // A mail may have wrapped the line before the address.
        String begun = iommuLine;
        iommuLine = !cards.isEmpty() && (text.contains("dmar") || text.contains("io_page_fault")) ? text : "";
        if (!begun.isEmpty() || !iommuLine.isEmpty()) {
            Matcher fault = IOMMU_FAULT.matcher(iommuLine.isEmpty() ? begun + " " + text : text);
            boolean whole = fault.find();
            if (whole) iommuLine = "";
            if (whole && cards.containsKey(fault.group(1)))
                return Optional.of(new Finding(LinuxMessages.IOMMU, cards.getOrDefault(fault.group(1), "")));
        }
        if (!bsdIrq.isEmpty() && text.contains("interrupt storm") && text.contains(bsdIrq))
            return Optional.of(new Finding(Symptom.ERROR.saying("the card's interrupt comes without pause"), ""));
        for (String name : diskNames) {
            if (text.contains(name) && DISK_FAILURE.matcher(text).find())
                return Optional.of(new Finding(LinuxMessages.DISK_FAILED.about(name.strip()), ""));
        }
        for (String address : cards.values()) {
            if (text.contains(address) && !DriverNames.MENTION.matcher(text).find())
                return Optional.of(new Finding(null, address));
        }
        return Optional.empty();
    }

    private void learn(String text) {
        if (text.contains("ohci") || text.contains("firewire_core")) {
            Matcher card = CARD.matcher(text);
            if (card.find() && cards.size() < MOST_NAMES)
                cards.put(card.group(2).equals("00") ? card.group(1) : card.group(2), card.group(1));
        }
        if (text.contains("sbp") || text.contains("fwohci")) {
            Matcher bsd = BSD_CARD.matcher(text);
            boolean found = bsd.find();
            if (found && bsd.group(1) != null) bsdIrq = "irq" + bsd.group(1) + ":";
            else if (found && !DriverNames.MENTION.matcher(text).find() && diskNames.size() < MOST_NAMES)
                diskNames.add(bsd.group(2) + ":");
        }
        if (!diskNames.isEmpty() && text.contains("[sd")) {
            Matcher disk = DISK_LETTERS.matcher(text);
            boolean ours = diskNames.stream().anyMatch(text::contains);
            String name = disk.find() ? "dev " + disk.group(1) + "," : "";
            // A disk's letters go to another once it has left.
            diskNames.remove(name);
            if (ours && !name.isEmpty() && diskNames.size() < MOST_NAMES) diskNames.add(name);
        }
        if (text.contains("sbp-2")) {
            Matcher host = DISK_HOST.matcher(text);
            if (diskNames.size() >= MOST_NAMES) diskNames.clear();
            if (host.find()) diskNames.addAll(List.of("sd " + host.group(1) + ":", "scsi " + host.group(1) + ":"));
        }
    }

    /** Another boot may give the names to other things. */
    void forget() {
        cards.clear();
        bsdIrq = "";
        diskNames.clear();
    }
}
