package treeid.support;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A user's jar. */
public final class JavaArchive {
    private JavaArchive() {}

    /** As {@link JavaSource#classes}. No class is initialised, and the jar stays open for those that are loaded later. */
    public static List<Class<?>> classes(Path jar, Class<?> type) {
        if (!Files.isRegularFile(jar))
            throw new InputException("cannot read " + InputException.quote(jar.toString()) + ": no such file");
        List<Class<?>> classes = new ArrayList<>();
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            ClassLoader loader = new URLClassLoader(
                    UserCode.loaderName(jar), new URL[] {jar.toUri().toURL()}, type.getClassLoader());
            for (String entry : zip.stream().map(ZipEntry::getName).sorted().toList()) {
                // META-INF and module-info have a hyphen, which no class has.
                if (!entry.endsWith(".class") || entry.contains("-")) continue;
                Class<?> one = loader.loadClass(
                        entry.substring(0, entry.lastIndexOf('.')).replace('/', '.'));
                if (loader.equals(one.getClassLoader())) classes.add(one);
            }
        } catch (ZipException e) {
            throw new InputException(jar + " is not a jar: " + e.getMessage());
        } catch (IOException e) {
            throw FileNames.unreadable(jar.toString(), e);
        } catch (ClassNotFoundException | LinkageError e) {
            throw new InputException(jar + ": a class in it cannot be loaded: " + e);
        }
        return classes;
    }
}
