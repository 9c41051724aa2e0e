package treeid.lab.experiment;

import static treeid.support.InputException.quote;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import treeid.lab.Algorithm;
import treeid.lab.Move;
import treeid.lab.Setup;
import treeid.lab.UnsuitableException;
import treeid.lab.algorithms.Catalogue;
import treeid.support.FileNames;
import treeid.support.InputException;
import treeid.support.Quantities;
import treeid.support.SettingNames;
import treeid.support.TextInput;
import treeid.support.Words;

/** The text form of a {@link Trace}; docs/lab.md describes it. */
public final class TraceFile {
    private static final String MAGIC = "treeid-trace";
    private static final int MAX_BYTES = 64 << 20;
    private static final List<String> SETTINGS =
            List.of("algorithm", "variant", "nodes", "links", "ids", "id-range", "channels", "p-fast");

    private final Map<String, String> settings = new HashMap<>();
    private final List<Move> moves = new ArrayList<>();
    private OptionalInt loopsFrom = OptionalInt.empty();
    private boolean begun;
    private boolean ended;

    private TraceFile() {}

    public static void write(Trace trace, Writer out) throws IOException {
        LabCase labCase = trace.labCase();
        Setup setup = labCase.setup();
        out.write(MAGIC + " 1\nalgorithm " + labCase.profile().name() + "\n");
        if (!labCase.profile().variant().isEmpty())
            out.write("variant " + labCase.profile().variant() + "\n");
        out.write("nodes " + setup.size() + "\nlinks " + labCase.network().wiring() + "\n");
        out.write("ids " + (setup.identities().isEmpty() ? "random" : LabValues.text(setup.identities())) + "\n");
        out.write("id-range " + setup.idRange() + "\nchannels " + Words.word(labCase.channels()) + "\n");
        out.write("p-fast " + BigDecimal.valueOf(setup.pFast()).toPlainString() + "\n");
        for (int i = 0; i < trace.moves().size(); i++) {
            if (trace.loopsFrom().orElse(-1) == i) out.write("loop\n");
            Move move = trace.moves().get(i);
            out.write("move " + move.node() + " " + move.port() + " " + move.position()
                    + (move.draws().isEmpty() ? "" : " " + LabValues.text(move.draws())) + "\n");
        }
        out.write("end\n");
    }

    /** A trace never loads code: one of a user's algorithm is read only if the user has named that algorithm too. */
    public static Trace read(String name, InputStream standardInput, Optional<UserAlgorithm> named) {
        TraceFile file = new TraceFile();
        String where = name;
        List<String> lines = text(name, standardInput).lines().toList();
        try {
            for (int i = 0; i < lines.size(); i++) {
                where = name + ":" + (i + 1);
                String line = lines.get(i).strip();
                if (!line.isEmpty() && !line.startsWith("#")) file.take(line.split("\\s+", 2));
            }
            where = name;
            return file.trace(named);
        } catch (InputException | UnsuitableException e) {
            throw new InputException(where + ": " + e.getMessage());
        }
    }

    private static String text(String name, InputStream standardInput) {
        try (Reader input = TextInput.open(name, standardInput)) {
            return TextInput.readAll(input, MAX_BYTES)
                    .orElseThrow(() -> new InputException(quote(name) + " is over 64 MiB, too large for a trace"));
        } catch (IOException e) {
            throw FileNames.unreadable(name, e);
        }
    }

    private void take(String[] words) {
        String key = words[0];
        String value = words.length > 1 ? words[1] : "";
        if (!begun) {
            if (!key.equals(MAGIC)) throw notATrace();
            if (!value.equals("1"))
                throw new InputException("the trace has format " + quote(value) + ", and this treeid reads format 1");
            begun = true;
        } else if (ended) throw new InputException("there is more after the line \"end\"");
        else if (key.equals("end")) ended = true;
        else if (key.equals("move")) moves.add(move(value));
        else if (key.equals("loop") && loopsFrom.isEmpty()) loopsFrom = OptionalInt.of(moves.size());
        else if (!SETTINGS.contains(key) && !key.equals("loop"))
            throw new InputException(quote(key) + " does not begin any line of a trace");
        else if (key.equals("loop") || settings.put(key, value) != null)
            throw new InputException(key + " is given twice");
    }

    private static InputException notATrace() {
        return new InputException("not a trace, which is UTF-8 text that begins \"" + MAGIC + " 1\"; verify "
                + SettingNames.shown("save_trace") + " writes one");
    }

    private static Move move(String text) {
        String[] words = text.split("\\s+", 4);
        if (words.length < 3) throw new InputException("a move needs a node, a port and a position");
        return new Move(
                number(words[0], 0, Integer.MAX_VALUE),
                number(words[1], Move.START, Integer.MAX_VALUE),
                number(words[2], 0, Integer.MAX_VALUE),
                words.length == 3 ? List.of() : LabValues.numbers(words[3], 0, Integer.MAX_VALUE));
    }

    private static int number(String text, int min, int max) {
        return (int) Quantities.count(text, min, max);
    }

    private String setting(String key) {
        String value = settings.get(key);
        if (value == null) throw new InputException("the line \"" + key + "\" is missing");
        return value;
    }

    private Algorithm algorithm(Optional<UserAlgorithm> named) {
        String name = setting("algorithm");
        if (!UserAlgorithm.isFileName(name)) return Catalogue.find(name, settings.getOrDefault("variant", ""));
        return named.filter(own -> own.isCalled(name))
                .orElseThrow(() -> new InputException("the trace is of " + quote(name)
                        + ", and a trace runs no code by itself; name that file, as in treeid elect FILE "
                        + SettingNames.shown("replay") + " TRACE"));
    }

    private Trace trace(Optional<UserAlgorithm> named) {
        if (!begun) throw notATrace();
        if (!ended) throw new InputException("the trace is cut short: it lacks the line \"end\"");
        if (loopsFrom.orElse(-1) == moves.size()) throw new InputException("no move follows the line \"loop\"");
        NamedNetwork network = network(number(setting("nodes"), 1, Trace.MAX_NODES), setting("links"));
        Setup setup = LabValues.identities(Setup.on(network.graph()), setting("ids"))
                .idRange(number(setting("id-range"), 2, Integer.MAX_VALUE))
                .channels(LabValues.channels(setting("channels")))
                .pFast(Quantities.probability(setting("p-fast")).doubleValue())
                .build();
        return new Trace(new LabCase(algorithm(named), network, setup), List.copyOf(moves), loopsFrom);
    }

    private static NamedNetwork network(int size, String wiring) {
        if (wiring.equals(NamedNetwork.RING)) return NamedNetwork.ring(size);
        if (wiring.equals(NamedNetwork.COMPLETE)) return NamedNetwork.complete(size);
        IntStream.Builder ends = IntStream.builder();
        for (String link : wiring.isEmpty() ? new String[0] : wiring.split("\\s+", -1)) {
            String[] pair = link.split("-", -1);
            if (pair.length != 2) throw new InputException(quote(link) + " is not a link such as 0-1");
            ends.add(number(pair[0], 0, size - 1)).add(number(pair[1], 0, size - 1));
        }
        return NamedNetwork.linked("the trace's network", size, ends.build().toArray());
    }
}
