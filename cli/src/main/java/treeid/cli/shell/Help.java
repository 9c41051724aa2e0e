package treeid.cli.shell;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import treeid.support.Lists;

/**
 * A command's manual, which is also the list of options that it takes.
 *
 * @param usage the command's name, then its arguments
 */
public record Help(String usage, String about, List<Group> groups, List<String> examples) {
    static final Flag HELP = Flag.toggle("help", "show this help");
    static final Flag VERSION = Flag.toggle("version", "print the version");
    private static final Group GENERAL =
            new Group("General", Flag.toggle("debug", "show a stack trace with an error"), HELP, VERSION);
    public static final String RIGS = "Rigs";
    private static final Set<String> ENGINE_OPTIONS = Set.of("engine", "threads", "spark", "method", "max-states");
    private static final int INDENT = 29;
    private static final int WIDTH = 100;

    /** Options under one heading. */
    public record Group(String title, List<Flag> flags) {
        public Group(String title, Flag... flags) {
            this(title, List.of(flags));
        }

        public Group only(Predicate<String> name) {
            return new Group(
                    title, flags.stream().filter(flag -> name.test(flag.name())).toList());
        }
    }

    public Help(String usage, String about) {
        this(usage, about, List.of(), List.of());
    }

    public Help with(Group group) {
        return new Help(usage, about, Lists.concat(groups, List.of(group)), examples);
    }

    public Help with(String title, Flag... flags) {
        return with(new Group(title, flags));
    }

    public Help examples(String... commands) {
        return new Help(usage, about, groups, List.of(commands));
    }

    public static String versionNumber() {
        return Text.resource(Help.class, "version.txt").strip();
    }

    public static ExitStatus version(Terminal terminal) {
        terminal.line("treeid " + versionNumber());
        return ExitStatus.SUCCESS;
    }

    List<Flag> flags() {
        List<Flag> flags = new ArrayList<>();
        for (Group group : groups) flags.addAll(group.flags());
        flags.addAll(GENERAL.flags());
        return flags;
    }

    ExitStatus print(Terminal terminal) {
        terminal.line("Usage: treeid " + usage + " [OPTIONS]");
        terminal.line("");
        about.lines().forEach(terminal::line);
        groups.forEach(group -> print(group, terminal));
        print(GENERAL, terminal);
        terminal.paragraph(Style.STRONG, "Examples:");
        examples.forEach(example -> terminal.line("  treeid " + example));
        return ExitStatus.SUCCESS;
    }

    private static void print(Group group, Terminal terminal) {
        terminal.paragraph(Style.STRONG, group.title() + ":");
        for (Flag flag : group.flags()) {
            String line = Text.padded("  " + flag + " " + flag.value() + " ", INDENT);
            for (String word : flag.help().split(" ", -1)) {
                if (line.length() + word.length() >= WIDTH) {
                    terminal.line(line);
                    line = " ".repeat(INDENT);
                }
                line += " " + word;
            }
            terminal.line(line);
        }
    }

    /** The same with the options that most users need at the top, and those for rigs and engines at the bottom. */
    public Help beginningWith(String... names) {
        List<String> usual = List.of(names);
        List<Flag> first =
                new ArrayList<>(new Group("", flags()).only(usual::contains).flags());
        first.sort(Comparator.comparingInt(flag -> usual.indexOf(flag.name())));
        List<Group> ordered = new ArrayList<>(List.of(new Group("Most used", first)));
        for (Group group : groups)
            ordered.add(group.only(name -> !usual.contains(name) && !ENGINE_OPTIONS.contains(name)));
        ordered.sort(Comparator.comparing(group -> group.title().equals(RIGS)));
        ordered.add(new Group("Engines", flags()).only(ENGINE_OPTIONS::contains));
        ordered.removeIf(group -> group.flags().isEmpty());
        return new Help(usage, about, ordered, examples);
    }
}
