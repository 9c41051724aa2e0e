package treeid.cli;

import java.util.List;
import treeid.cli.shell.Terminal;

/** What the launcher runs once, so that Java saves the classes of the commands whose start-up users feel. */
final class Training {
    private Training() {}

    public static void main(String[] args) {
        Terminal terminal = Terminal.ofProcess();
        Main.run(List.of("run", args[0], "--seed", "1"), terminal);
        Main.run(
                List.of("sweep", "pair", "tree:7", "--p-fast", "0.4:0.6:0.1", "--trials", "100", "--seed", "1"),
                terminal);
    }
}
