package treeid.lab.experiment;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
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
    private static final String SHARED = "all nodes share it; keep what a node remembers in its state";
    private static final Profile UNSTATED = Profile.of("", Profile.Needs.ANY);

    private final Path file;
    private final Profile stated;
    private final Profile profile;
    private final Function<Setup, Object> maker;

    /** What all nodes can reach: the fields of the class, and the static ones of the others in its package. */
    private final List<Field> shared = new ArrayList<>();

    public UserAlgorithm(String name) {
        file = FileNames.path(name);
        List<Class<?>> classes = name.toLowerCase(Locale.ROOT).endsWith(".jar")
                ? JavaArchive.classes(file, Protocol.class)
                : new JavaSource(file).classes(Protocol.class);
        Class<?> type = JavaSource.choose(file, classes, Protocol.class);
        maker = UserCode.maker(file, type, Setup.class);
        for (Class<?> one : classes) {
            if (one.getPackageName().equals(type.getPackageName())) shared.addAll(List.of(one.getDeclaredFields()));
        }
        shared.removeIf(field -> field.isSynthetic() || (field.getDeclaringClass() != type && !isStatic(field)));
        shared.forEach(field -> field.setAccessible(true));
        stated = inspect(type);
        boolean judges = Stream.of(type.getMethods())
                .anyMatch(method -> method.getName().matches("invariants|answer") && !method.isDefault());
        profile = (judges ? stated.with(Profile.Trait.SEES_NUMBERS) : stated).named(Words.printable(name));
    }

    public static boolean isFileName(String name) {
        return name.matches("(?is).*\\.(java|jar)");
    }

    public Path file() {
        return file;
    }

    /** Whether it says so itself. One that states nothing is let onto any network, but is meant for rings. */
    public boolean claimsAnyNetwork() {
        return !stated.equals(UNSTATED) && stated.needs() == Profile.Needs.ANY;
    }

    private static boolean isStatic(Field field) {
        return Modifier.isStatic(field.getModifiers());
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
        Profile found = UNSTATED;
        for (Field field : shared) {
            if (field.getDeclaringClass() != type) continue;
            String subject = file + ": the field " + field.getName();
            if (!Modifier.isFinal(field.getModifiers()))
                throw new InputException(subject + " is not final, and " + SHARED);
            if (field.getType() != Profile.class) continue;
            if (!isStatic(field)) throw new InputException(subject + " must be static, or its claims are not read");
            if (UserCode.call(file, () -> Optional.ofNullable(field.get(null))).orElse(null)
                    instanceof Profile declared) found = declared;
        }
        return found;
    }

    @SuppressWarnings("unchecked") // The lab only hands a protocol the states and messages that it made itself.
    private static Protocol<Object, Object> asProtocol(Object made) {
        return (Protocol<Object, Object>) made;
    }

    /** What the shared fields hold. Arrays and collections can change though their fields are final. */
    private Map<Field, String> contents(Object protocol) {
        Map<Field, String> contents = new LinkedHashMap<>();
        for (Field field : shared) {
            if (field.getType() == Setup.class || field.getType() == Profile.class) continue;
            contents.put(field, UserCode.call(file, () -> Arrays.deepToString(new Object[] {field.get(protocol)})));
        }
        return contents;
    }

    private <T> T blamed(Setup setup, Function<Algorithm, T> work) {
        try {
            profile.require(setup.network());
            Object protocol = maker.apply(setup);
            Map<Field, String> before = contents(protocol);
            T result = work.apply(MessagePassing.of(profile, unused -> asProtocol(protocol)));
            contents(protocol).forEach((field, now) -> {
                if (now.equals(before.get(field))) return;
                throw new InputException(
                        file + ": the rules change what the field " + field.getName() + " holds, and " + SHARED);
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
