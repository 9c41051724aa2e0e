package treeid.cli.rig;

import java.util.List;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Command;
import treeid.cli.shell.ExitStatus;
import treeid.cli.shell.Help;
import treeid.cli.shell.Terminal;
import treeid.support.InputException;
import treeid.support.Words;

/** {@code treeid rig}: picks one of the commands for boards. */
public final class RigCommand implements Command {
    private static final String[] NAMES = {"list", "check", "serve", "replay"};

    @Override
    public Help help() {
        String about = """
                  list     show the serial ports
                  check    test a board or a simulator against the standard
                  serve    be a PHY for a host at the other end of a line
                  replay   show a captured run without its boards

                Each has its own --help. To put a board in a bus, use treeid run BUS --rig NODE=PORT.""";
        return new Help("rig list | check PORT | serve PORT | replay F", about)
                .examples("rig check /dev/ttyACM0", "rig list --json");
    }

    @Override
    public ExitStatus execute(List<String> words, Terminal terminal) {
        if (words.isEmpty() || words.get(0).startsWith("-")) return Command.super.execute(words, terminal);
        Command chosen = switch (Words.choice(words.get(0), NAMES, name -> name)) {
            case "list" -> new ListCommand();
            case "check" -> new CheckCommand();
            case "serve" -> new ServeCommand();
            default -> new ReplayCommand();
        };
        return chosen.execute(words.subList(1, words.size()), terminal);
    }

    @Override
    public ExitStatus run(Arguments arguments, Terminal terminal) {
        throw new InputException("rig needs one of " + String.join(", ", NAMES) + " first");
    }
}
