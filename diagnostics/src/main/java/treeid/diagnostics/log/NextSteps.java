package treeid.diagnostics.log;

/** What to try after each finding. */
final class NextSteps {
    private static final String COMMANDS = """
            Linux 6.11 or later:
              echo 1 | sudo tee /sys/kernel/tracing/events/firewire/bus_reset_handle/enable
              echo 1 | sudo tee /sys/kernel/tracing/events/firewire_ohci/self_id_complete/enable
              echo 1 | sudo tee /sys/kernel/tracing/events/firewire_ohci/irqs/enable
              echo 1 | sudo tee /sys/kernel/tracing/tracing_on
              # Switch the device off and on, then wait for a minute.
              echo end | sudo tee /sys/kernel/tracing/trace_marker
              { sudo dmesg; sudo cat /sys/kernel/tracing/trace; } > firewire.log
              treeid decode firewire.log
            Older Linux has no such events. There, type this in place of the first four lines:
              echo 6 | sudo tee /sys/module/firewire_ohci/parameters/debug""";

    static final String TRACE = "Capture what happens when the device is switched on. On " + COMMANDS;
    static final String THEN_TRACE = " If that does not help, capture the resets. On " + COMMANDS;

    static final String NO_CARD = "See whether the computer finds the card, load its driver, and save the whole log:"
            + "\n  lspci -k | grep -i -A3 1394\n  sudo modprobe firewire_ohci\n  sudo dmesg > firewire.log"
            + "\n  treeid decode firewire.log";
    static final String CARD = "Cut the computer's power, seat the card again or move it to another slot, and connect"
            + " its power plug if it has one. If the error stays, try another kernel, then another card.";
    static final String CABLE =
            "Switch the device on and put it in the mode that uses FireWire (DV or i.LINK on a camera)."
                    + " Then try another cable, another port, and no adapter. A 4-pin plug carries no power.";
    static final String SILENT = "Switch the device off and on with the cable in place, on mains power and in the mode"
            + " that uses FireWire. Then try a short new cable, and the device on another computer: a damaged cable"
            + " or port can pass a reset and still lose data. If the device works there, try another card.";
    static final String ONE_AT_A_TIME = "Unplug everything, then add one device at a time, with another cable and"
            + " on another port. If it goes on with nothing plugged in, the card is at fault.";
    static final String GAP =
            "Use Linux 6.8 or later, which mends gap counts with a long reset. Otherwise take hubs and"
                    + " repeaters out, and switch all devices off and on.";
    static final String LOOP =
            "Look for a loop of cables: no two devices may be joined by two ways, not even through a hub or a second port of the computer."
                    + " Unplug one cable at a time. If there is no loop, suspect a cable that is broken or too long, then a device that is hung.";
    static final String UNSTABLE =
            "Give the device power of its own, and try a short new cable and another port, with no other device on the bus. If it goes on, try the device on another computer.";
    static final String INTERRUPTS =
            "Remove boot options such as acpi=noirq, acpi=off and noapic. If the card uses MSI, load the driver without it, as below."
                    + " Then try another slot, and a newer firmware for the computer.\n  sudo modprobe -r firewire_ohci\n  sudo modprobe firewire_ohci quirks=17";
    static final String IOMMU =
            "Try a newer kernel, which may know this card's DMA. Otherwise let the IOMMU pass it, with the boot option iommu=pt,"
                    + " or turn the IOMMU off (intel_iommu=off or amd_iommu=off), which also ends its protection.";
    static final String DMA_MEMORY =
            "The card reaches only 32-bit addresses, and got no memory there. On a Raspberry Pi, add dtoverlay=pcie-32bit-dma to config.txt"
                    + " (on a Pi 5, pcie-32bit-dma-pi5). Elsewhere, turn the IOMMU on.";
    static final String BYTE_ORDER = "Use a newer driver, or take the log again with another program.";
    static final String SHORTER = "Take devices off, or join them through a hub in place of a chain.";
    static final String SOFTWARE =
            "If your program does not see the device, look at the program and at its right to open"
                    + " the device (on Linux: ls -l /dev/fw*). Linux logs nothing when a device is unplugged.";
    static final String DRIVER =
            "If a device is missing, count the nodes above: one that is not there has a bad cable or no"
                    + " power. If it is there, decode the driver's messages too (on Linux: sudo dmesg | treeid decode -).";

    private NextSteps() {}
}
