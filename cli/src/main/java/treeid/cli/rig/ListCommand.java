package treeid.cli.rig;

import java.util.List;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Command;
import treeid.cli.shell.ExitStatus;
import treeid.cli.shell.Fields;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Help;
import treeid.cli.shell.Table;
import treeid.cli.shell.Terminal;
import treeid.serial.SerialLine;

/** {@code treeid rig list}. */
final class ListCommand implements Command {
    @Override
    public Help help() {
        return new Help("rig list", "Shows this computer's serial ports, with their USB descriptions.")
                .with("Output", Flag.JSON)
                .examples("rig list", "rig list --json");
    }

    @Override
    public ExitStatus run(Arguments arguments, Terminal terminal) {
        arguments.refuseOperands();
        show(SerialLine.list(), arguments.has(Flag.JSON), terminal);
        return ExitStatus.SUCCESS;
    }

    static void show(List<SerialLine.Found> ports, boolean json, Terminal terminal) {
        if (json) {
            terminal.json(Fields.document().putEach("ports", ports, ListCommand::fields));
        } else if (ports.isEmpty()) {
            terminal.line("No serial ports were found. Pseudo-terminals are not listed, but can be named.");
        } else {
            new Table<SerialLine.Found>()
                    .text("port", SerialLine.Found::path)
                    .text("description", SerialLine.Found::description)
                    .text("USB ID", SerialLine.Found::usbId)
                    .text("serial number", SerialLine.Found::serialNumber)
                    .print(ports, terminal);
        }
    }

    private static Fields fields(SerialLine.Found port) {
        Fields fields = new Fields().put("path", port.path()).put("description", port.description());
        return fields.put("usb_id", port.usbId()).put("serial_number", port.serialNumber());
    }
}
