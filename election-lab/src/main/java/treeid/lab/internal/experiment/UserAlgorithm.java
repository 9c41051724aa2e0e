package treeid.lab.internal.experiment;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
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
import treeid.phy.InputException;
import treeid.phy.internal.FileNames;
import treeid.phy.internal.JavaArchive;
import treeid.phy.internal.JavaSource;
import treeid.phy.internal.Words;

/** A {@link Protocol} from a user's source file or jar, named after that file. What goes wrong in it is told with the line. */
public final class UserAlgorithm implements Algorithm {
    private final Path file;
    private final Constructor<?> constructor;
    private final Algorithm rules;

    public UserAlgorithm(String name) {
        file = FileNames.path(name);
        Class<?> type = name.toLowerCase(Locale.ROOT).endsWith(".jar")
                ? JavaArchive.load(file, Protocol.class)
                : new JavaSource(file).load(Protocol.class);
        constructor = Arrays.stream(type.getDeclaredConstructors())
                .filter(one -> one.getParameterCount() == 0
                        || List.of(one.getParameterTypes()).equals(List.of(Setup.class)))
                .max(Comparator.comparingInt(Constructor::getParameterCount))
                .orElseThrow(() -> new InputException(
                        file + ": " + type.getName() + " needs a constructor that takes nothing, or only the Setup"));
        constructor.setAccessible(true);
        rules = MessagePassing.of(inspect(type).named(Words.printable(name)), this::protocol);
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
        Profile profile = Profile.of("", Profile.Needs.ANY);
        for (Field field : type.getDeclaredFields()) {
            if (!Modifier.isFinal(field.getModifiers()) && !field.isSynthetic()) {
                throw new InputException(file + ": the field " + field.getName()
                        + " is not final, and all nodes share it; " + "keep what a node remembers in its state");
            }
            if (field.getType() != Profile.class || !Modifier.isStatic(field.getModifiers())) continue;
            field.setAccessible(true);
            try {
                if (field.get(null) instanceof Profile declared) profile = declared;
            } catch (IllegalAccessException | ExceptionInInitializerError e) {
                throw JavaSource.failure(file, Objects.requireNonNullElse(e.getCause(), e));
            }
        }
        return profile;
    }

    @SuppressWarnings("unchecked") // The lab only hands a protocol the states and messages that it made itself.
    private Protocol<Object, Object> protocol(Setup setup) {
        try {
            return (Protocol<Object, Object>)
                    (constructor.getParameterCount() == 0 ? constructor.newInstance() : constructor.newInstance(setup));
        } catch (ReflectiveOperationException | LinkageError e) {
            throw JavaSource.failure(file, Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    private <T> T blamed(Supplier<T> code) {
        try {
            return code.get();
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            if (JavaSource.line(e).isEmpty()) throw e;
            if (!(e instanceof UnsuitableException)) throw JavaSource.failure(file, e);
            throw new InputException(JavaSource.place(file, e) + ": "
                    + String.valueOf(e.getMessage()).replace(profile().name() + ": ", ""));
        }
    }

    @Override
    public Profile profile() {
        return rules.profile();
    }

    @Override
    public Run run(Setup setup, long seed, @Nullable Consumer<Event> observer) {
        return blamed(() -> rules.run(setup, seed, observer));
    }

    @Override
    public Run replay(Setup setup, List<Move> moves, Consumer<Event> observer) {
        return blamed(() -> rules.replay(setup, moves, observer));
    }

    @Override
    public Verification verify(Setup setup, IntConsumer progress) {
        return blamed(() -> rules.verify(setup, progress));
    }
}
