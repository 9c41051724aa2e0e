package treeid.cli.shell;

import java.util.List;

/** One command of treeid. */
public interface Command {
    Help help();

    ExitStatus run(Arguments arguments, Terminal terminal);

    default ExitStatus execute(List<String> words, Terminal terminal) {
        Help help = help();
        Arguments arguments = Arguments.parse(help, words);
        if (arguments.has(Help.HELP)) return help.print(terminal);
        if (arguments.has(Help.VERSION)) return Help.version(terminal);
        if (arguments.has(Flag.JSON)) terminal.reserveOutput(Flag.JSON);
        return run(arguments, terminal);
    }
}
