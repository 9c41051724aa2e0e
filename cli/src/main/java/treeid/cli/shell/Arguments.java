package treeid.cli.shell;

import static treeid.support.InputException.quote;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;
import treeid.support.InputException;
import treeid.support.Quantities;
import treeid.support.Words;

/** A parsed command line. Every fault in it is worded for the user and names its option. */
public final class Arguments {
    /** A chosen seed is short enough to type, and exact in any JSON reader. */
    private static final long CHOSEN_SEEDS = 1_000_000_000;

    private final Help help;
    private final CommandLine line;

    private Arguments(Help help, CommandLine line) {
        this.help = help;
        this.line = line;
    }

    public static Arguments parse(Help help, List<String> words) {
        Options options = new Options();
        for (Flag flag : help.flags()) {
            String letter = flag.name().equals(Help.HELP.name()) ? "h" : null;
            options.addOption(new Option(letter, flag.name(), !flag.value().isEmpty(), flag.value()));
        }
        try {
            CommandLine line = DefaultParser.builder()
                    .setAllowPartialMatching(false)
                    .setStripLeadingAndTrailingQuotes(false)
                    .get()
                    .parse(options, words.toArray(new String[0]));
            List<String> given =
                    Stream.of(line.getOptions()).map(Option::getLongOpt).toList();
            for (Flag flag : help.flags()) {
                if (!flag.repeatable() && Collections.frequency(given, flag.name()) > 1)
                    throw new InputException(flag + " is given twice; give it once");
            }
            return new Arguments(help, line);
        } catch (UnrecognizedOptionException e) {
            throw unknown(help, e.getOption());
        } catch (MissingArgumentException e) {
            Option option = e.getOption();
            String name = "--" + option.getLongOpt();
            throw new InputException(name + " needs a value: " + name + " " + option.getDescription());
        } catch (ParseException e) {
            throw new InputException(String.valueOf(e.getMessage()));
        }
    }

    private static InputException unknown(Help help, String typed) {
        String name = typed.replaceFirst("^-+", "--").replaceFirst("(?s)=.*", "");
        List<String> names = help.flags().stream().map(Flag::toString).toList();
        if (names.contains(name) && typed.contains("=")) return new InputException(name + " takes no value");
        Optional<String> begun =
                names.stream().filter(known -> known.startsWith(name)).findFirst();
        String hint = Words.suggestion(begun.orElse(name), names);
        return new InputException(
                "unknown option " + quote(typed) + (hint.isEmpty() ? "; --help lists the options" : hint));
    }

    public boolean has(Flag flag) {
        return line.hasOption(flag.name());
    }

    public <T> Optional<T> get(Flag flag, Function<String, T> reader) {
        return all(flag, reader).stream().findFirst();
    }

    public <T> List<T> all(Flag flag, Function<String, T> reader) {
        if (!has(flag)) return List.of();
        String[] texts = line.getOptionValues(flag.name());
        return InputException.at(flag, () -> Stream.of(texts).map(reader).toList());
    }

    public void each(Flag flag, Consumer<String> reader) {
        all(flag, text -> {
            reader.accept(text);
            return text;
        });
    }

    public long count(Flag flag, long min, long max, long otherwise) {
        return has(flag) ? all(flag, text -> Quantities.count(text, min, max)).get(0) : otherwise;
    }

    /** The seed that was given, or else a fresh one. */
    public long seed() {
        long fresh = ThreadLocalRandom.current().nextLong(CHOSEN_SEEDS);
        return count(Flag.SEED, Long.MIN_VALUE, Long.MAX_VALUE, fresh);
    }

    /** The options that the test accepts, as they could be typed again. */
    public List<String> typed(Predicate<String> optionName) {
        List<String> words = new ArrayList<>();
        for (Option option : line.getOptions()) {
            if (!optionName.test(option.getLongOpt())) continue;
            words.add("--" + option.getLongOpt());
            if (option.hasArg()) words.add(option.getValue());
        }
        return words;
    }

    public void refuseWithout(Flag flag, Flag needed) {
        if (has(flag) && !has(needed)) throw new InputException(flag + " needs " + needed);
    }

    public void refuseTogether(Flag one, Flag other, String why) {
        if (has(one) && has(other)) throw new InputException(one + " cannot be used with " + other + ": " + why);
    }

    /** The arguments that are not options, of which there must be at least one. */
    public List<String> operands(String noun) {
        if (!operands().isEmpty()) return operands();
        throw new InputException(
                "give a " + noun + ", as in: treeid " + help.examples().get(0));
    }

    public void refuseOperands() {
        if (!operands().isEmpty())
            throw new InputException(quote(operands().get(0)) + " is not an option of this command");
    }

    public String operand(String noun) {
        List<String> given = operands(noun);
        if (given.size() == 1) return given.get(0);
        throw new InputException("give one " + noun + ", not "
                + Words.list(given, InputException::quote)
                + "; put quotes round a value that has spaces");
    }

    /** The arguments that are not options, if any. */
    public List<String> operands() {
        return line.getArgList();
    }
}
