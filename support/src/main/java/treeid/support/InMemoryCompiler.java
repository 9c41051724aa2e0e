package treeid.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static treeid.support.InputException.quote;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles one source file with the JDK's compiler, and writes nothing to disk. */
final class InMemoryCompiler {

    private InMemoryCompiler() {}

    /** The file's classes, which can see what {@code api} can. The first error is an {@link InputException}. */
    static List<Class<?>> compile(Path file, String text, Class<?> api) {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> messages = new DiagnosticCollector<>();
        Map<String, ByteArrayOutputStream> output = new TreeMap<>();
        try (JavaFileManager files =
                collecting(compiler.getStandardFileManager(messages, Locale.ROOT, UTF_8), output)) {
            List<String> options =
                    List.of("-proc:none", "-implicit:none", "-sourcepath", "", "-classpath", classPath(api));
            if (!compiler.getTask(Writer.nullWriter(), files, messages, options, null, List.of(source(file, text)))
                    .call()) throw firstError(file, text, messages);
            ClassLoader loader = loader(file, api, output);
            List<Class<?>> classes = new ArrayList<>();
            for (String name : output.keySet()) classes.add(loader.loadClass(name));
            return classes;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (URISyntaxException | ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Under Maven or Spark, treeid's own jars are not on {@code java.class.path}. */
    private static String classPath(Class<?> api) throws URISyntaxException {
        StringJoiner path = new StringJoiner(File.pathSeparator);
        for (Class<?> ours : List.of(api, InputException.class)) {
            URL location = ours.getProtectionDomain().getCodeSource().getLocation();
            path.add(Path.of(location.toURI()).toString());
        }
        return path.add(System.getProperty("java.class.path")).toString();
    }

    private static JavaFileObject source(Path file, String text) {
        return new SimpleJavaFileObject(file.toUri(), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return text;
            }

            /** As with {@code java File.java}, the class need not be named after the file. */
            @Override
            public boolean isNameCompatible(String simpleName, Kind kind) {
                return !simpleName.endsWith("-info");
            }
        };
    }

    private static JavaFileManager collecting(JavaFileManager files, Map<String, ByteArrayOutputStream> output) {
        return new ForwardingJavaFileManager<>(files) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    JavaFileManager.Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
                return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return output.computeIfAbsent(name, key -> new ByteArrayOutputStream());
                    }
                };
            }
        };
    }

    private static InputException firstError(Path file, String text, DiagnosticCollector<JavaFileObject> messages) {
        List<Diagnostic<? extends JavaFileObject>> errors = messages.getDiagnostics().stream()
                .filter(message -> message.getKind() == Diagnostic.Kind.ERROR)
                .toList();
        Diagnostic<?> first = errors.get(0);
        long line = first.getLineNumber();
        String message = first.getMessage(Locale.ROOT)
                .strip()
                .replaceAll("\\s*\\n\\s*", ", ")
                .replaceAll(" +", " ");
        String code = line < 1 ? "" : text.lines().skip(line - 1).findFirst().orElse("");
        if (!code.isBlank()) message += ", in " + quote(code.strip());
        if (errors.size() > 1) message += " (and " + Words.count(errors.size() - 1, "more error") + ")";
        return new InputException(file + (line < 1 ? "" : ":" + line) + ": " + message);
    }

    private static ClassLoader loader(Path file, Class<?> api, Map<String, ByteArrayOutputStream> compiled) {
        return new ClassLoader(UserCode.loaderName(file), api.getClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                ByteArrayOutputStream bytes = compiled.get(name);
                if (bytes == null) throw new ClassNotFoundException(name);
                return defineClass(name, bytes.toByteArray(), 0, bytes.size());
            }
        };
    }
}
