package treeid.lab.experiment;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import treeid.lab.Algorithm;
import treeid.lab.Event;
import treeid.lab.Move;
import treeid.lab.Profile;
import treeid.lab.Run;
import treeid.lab.Setup;
import treeid.lab.UnsuitableException;
import treeid.lab.Verification;
import treeid.lab.protocol.MessagePassing;
import treeid.lab.protocol.Protocol;
import treeid.support.FileNames;
import treeid.support.InputException;
import treeid.support.JavaArchive;
import treeid.support.JavaSource;
import treeid.support.UserCode;
import treeid.support.Words;

/** A {@link Protocol} from a user's source file or jar, named after that file. What goes wrong in it is told with the line. */
public final class UserAlgorithm implements Algorithm {
    private final Path file;

    private final Profile profile;
    private final Function<Setup, Object> maker;

    public UserAlgorithm(String name) {
        file = FileNames.path(name);
        Class<?> type = name.toLowerCase(Locale.ROOT).endsWith(".jar")
                ? JavaArchive.load(file, Protocol.class)
                : new JavaSource(file).load(Protocol.class);
        maker = UserCode.maker(file, type, Setup.class);
        profile = inspect(type).named(Words.printable(name));
    }

    public static boolean isFileName(String name) {
        return name.matches("(?is).*\\.(java|jar)");
    }

    public Path file() {
        return file;
    }

    /** Whether a name is this file's, in whatever folder. */
    boolean isCalled(String name) {
        return withoutFolder(name).equals(withoutFolder(profile().name()));
    }

    private static String withoutFolder(String name) {
        return name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1)
                .strip();
    }

    /** Refuses fields that can change, and gives the class's own profile if it has one. */
    private Profile inspect(Class<?> type) {
        Profile stated = Profile.of("", Profile.Needs.ANY);
        for (Field field : type.getDeclaredFields()) {
            if (!Modifier.isFinal(field.getModifiers()) && !field.isSynthetic()) {
                throw new InputException(file + ": the field " + field.getName()
                        + " is not final, and all nodes share it; " + "keep what a node remembers in its state");
            }
            if (field.getType() != Profile.class || !Modifier.isStatic(field.getModifiers())) continue;
            field.setAccessible(true);
            if (UserCode.call(file, () -> Optional.ofNullable(field.get(null))).orElse(null)
                    instanceof Profile declared) stated = declared;
        }
        return stated;
    }

    @SuppressWarnings("unchecked") // The lab only hands a protocol the states and messages that it made itself.
    private static Protocol<Object, Object> asProtocol(Object made) {
        return (Protocol<Object, Object>) made;
    }

    /** What the fields hold that can change though they are final, such as arrays and collections. */
    private Map<String, String> contents(Object protocol) {
        Map<String, String> contents = new TreeMap<>();
        for (Field field : protocol.getClass().getDeclaredFields()) {
            if (field.isSynthetic() || field.getType().isPrimitive()) continue;
            if (field.getType() == Setup.class || field.getType() == Profile.class) continue;
            field.setAccessible(true);
            contents.put(
                    field.getName(),
                    UserCode.call(file, () -> Arrays.deepToString(new Object[] {field.get(protocol)})));
        }
        return contents;
    }

    private <T> T blamed(Setup setup, Function<Algorithm, T> work) {
        try {
            profile.require(setup.network());
            Object protocol = maker.apply(setup);
            Map<String, String> before = contents(protocol);
            T result = work.apply(MessagePassing.of(profile, unused -> asProtocol(protocol)));
            contents(protocol).forEach((name, now) -> {
                if (!now.equals(before.get(name)))
                    throw new InputException(file + ": the rules change what the field " + name
                            + " holds, and all nodes share it; keep what a node remembers in its state");
            });
            return result;
        } catch (UnsuitableException e) {
            String place = UserCode.place(e.getStackTrace()).orElseThrow(() -> e);
            throw new InputException(place + ": "
                    + String.valueOf(e.getMessage()).replace(profile().name() + ": ", ""));
        } catch (Throwable e) {
            // The simulator's own faults pass through here too, and are not the user's.
            Optional<InputException> blamed = UserCode.blame(e);
            if (blamed.isPresent()) throw blamed.get();
            throw e;
        }
    }

    @Override
    public Profile profile() {
        return profile;
    }

    @Override
    public Run run(Setup setup, long seed, @Nullable Consumer<Event> observer) {
        return blamed(setup, rules -> rules.run(setup, seed, observer));
    }

    @Override
    public Run replay(Setup setup, List<Move> moves, Consumer<Event> observer) {
        return blamed(setup, rules -> rules.replay(setup, moves, observer));
    }

    @Override
    public Verification verify(Setup setup, IntConsumer progress) {
        return blamed(setup, rules -> rules.verify(setup, progress));
    }
}
