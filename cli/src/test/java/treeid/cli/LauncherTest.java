package treeid.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

/** The real script, in a folder laid out like the archive. Its java counts each start, and then runs the real one. */
@EnabledOnOs({OS.LINUX, OS.MAC})
class LauncherTest {
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    private static final List<String> VARIABLES =
            List.of("TREEID_JAVA_OPTS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    @TempDir
    Path home;

    @BeforeEach
    void unpack() throws IOException {
        Files.copy(Path.of("../treeid"), home.resolve("treeid"));
        Manifest manifest = new Manifest();
        Attributes main = manifest.getMainAttributes();
        main.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        main.put(Attributes.Name.MAIN_CLASS, Start.class.getName());
        main.put(
                Attributes.Name.CLASS_PATH,
                Arrays.stream(System.getProperty("java.class.path").split(":"))
                        .map(entry -> Path.of(entry).toUri().toString())
                        .collect(joining(" ")));
        new JarOutputStream(
                        Files.newOutputStream(
                                Files.createDirectory(home.resolve("lib")).resolve("treeid.jar")),
                        manifest)
                .close();
        // Saving classes takes a second, and is checked with the release.
        program("java", "echo >>starts; case $* in *ArchiveClassesAtExit*) exit 1 ;; esac; exec '" + JAVA + "' \"$@\"");
    }

    @ParameterizedTest
    @CsvSource({"11.0.30, 11", "1.8.0_452, 8"})
    void anOldJavaIsAFaultAndLeavesNothing(String version, int feature) throws Exception {
        pretendToBe(version);
        assertFault(treeid("", "run pair"), "Java 17 or later", "is Java " + feature + ".");
        assertThat(home.resolve("lib").toFile().list()).containsExactly("treeid.jar");
    }

    @Test
    void aKnownJavaStartsOnceAndAChangeIsNoticed() throws Exception {
        assertThat(treeid("", "--version").exit()).isZero();
        Files.delete(home.resolve("starts"));
        assertThat(treeid("", "run ring:3").exit()).isEqualTo(1);
        assertThat(home.resolve("starts")).content().isEqualTo("\n");
        assertFault(treeid("TREEID_JAVA_OPTS=-XX:+Mistyped", "run ring:3"), "could not start", "Mistyped");
        pretendToBe("11.0.30");
        assertFault(treeid("", "run pair"), "Java 17 or later");
    }

    @Test
    void theJarItselfNamesTheVersionNeeded() throws Exception {
        Path classes = Files.createDirectories(home.resolve("treeid.classes/treeid/cli"));
        byte[] start = Files.readAllBytes(Path.of("target/classes/treeid/cli/Start.class"));
        byte[] main = Files.readAllBytes(Path.of("target/classes/treeid/cli/Main.class"));
        assertThat(start[7]).as("the class version of Java 8").isEqualTo((byte) 52);
        main[7] = Byte.MAX_VALUE;
        Files.write(classes.resolve("Start.class"), start);
        Files.write(classes.resolve("Main.class"), main);
        assertFault(shell("java -cp treeid.classes treeid.cli.Start"), "Java 17 or later");
    }

    @Test
    void theUsersCollectorWins() throws Exception {
        theUsersOptionsWin("JAVA_TOOL_OPTIONS");
    }

    @Tag("slow")
    @ParameterizedTest
    @FieldSource("VARIABLES")
    void theUsersOptionsWin(String variable) throws Exception {
        Cli run = treeid(
                variable
                        + "='-XX:+UseG1GC -Xmx16m -XX:TieredStopAtLevel=3 -Xshare:off -Xlog:gc:stderr -XX:+PrintCommandLineFlags'",
                "--version");
        assertThat(run.exit()).as(run.err()).isZero();
        assertThat(run.out()).startsWith("treeid ").hasLineCount(1);
        assertThat(run.err())
                .contains("Using G1", "TieredStopAtLevel=3")
                .doesNotContain("NewSize", "SharedArchiveFile");
    }

    @Tag("slow")
    @ParameterizedTest
    @FieldSource("VARIABLES")
    void aJvmThatCannotStartIsAFault(String variable) throws Exception {
        for (String option : List.of("-XX:+Mistyped", "-Xmx1k", "-Xlog:mistyped", "-javaagent:missing.jar"))
            assertFault(treeid(variable + "=" + option, "run pair"), "could not start");
        assertThat(treeid(variable + "=-Xmx16m", "run pair").err()).doesNotContain("warning");
    }

    @Test
    void aFailureOfTheScriptIsAFault() throws Exception {
        checkOut("exit 0");
        assertFault(treeid("", "run pair"), "the launcher failed");
        assertThat(home.resolve("target")).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({"INT, 130", "TERM, 143"})
    void anInterruptedBuildSaysSo(String signal, int status) throws Exception {
        checkOut("kill -" + signal + " \"$(readlink target/building)\"; exit 1");
        // Tests that run in the background inherit an ignored SIGINT, which a shell cannot trap. GNU env restores it.
        String restore = "env --default-signal=INT";
        Cli run = treeid(shell(restore + " true").exit() == 0 ? restore : "", "run pair");
        assertThat(run.err()).endsWith("treeid: interrupted\n").doesNotContain("failed");
        assertThat(run.exit()).isEqualTo(status);
        assertThat(home.resolve("target")).isEmptyDirectory();
    }

    @Test
    void mavenGetsTheUsersPropertiesButNotTheirCollector() throws Exception {
        checkOut("echo \"[$JAVA_TOOL_OPTIONS]\"; exit 1");
        assertFault(
                treeid("JAVA_TOOL_OPTIONS='-Da=b -XX:+UseG1GC -Xmx16m'", "run pair"), "[-Da=b]", "the build failed");
    }

    @Test
    void yarnAndKubernetesAreSentToSparkSubmitWithoutABuild() throws Exception {
        checkOut("exit 1");
        program("java", "case $* in *treeid.terminals*) exec '" + JAVA + "' \"$@\" ;; esac");
        shell("mkdir target; cp lib/treeid.jar target");
        treeid("", "sweep pair --spark yarn").isRefused("spark-submit --master yarn --class treeid.cli.Main");
        treeid("", "sweep pair --spark=k8s://127.0.0.1:1").isRefused("spark-submit --master k8s://127.0.0.1:1 ");
        assertFault(treeid("", "sweep pair --spark local"), "the build failed");
    }

    /** Another processor's library fails to load just as one in a noexec folder does. */
    @Test
    @EnabledOnOs(
            value = OS.LINUX,
            architectures = {"amd64", "aarch64"})
    void theSerialLibraryLeavesTheHomeFolderAlone() throws Exception {
        shell("mkdir -p tmp user/.jSerialComm/2.0; touch user/.jSerialComm/2.0/kept");
        assertFault(
                shell("java -Duser.home=user -Djava.io.tmpdir=tmp -Dos.arch_full=ppc64le -jar lib/treeid.jar rig list"),
                "-Djava.io.tmpdir=FOLDER");
        assertThat(shell("find tmp user").out().lines())
                .containsExactly(
                        "tmp", "user", "user/.jSerialComm", "user/.jSerialComm/2.0", "user/.jSerialComm/2.0/kept");
    }

    private static void assertFault(Cli run, String... said) {
        assertThat(run.err()).contains(said);
        assertThat(run.exit()).isEqualTo(3);
        assertThat(run.out()).isEmpty();
    }

    private void pretendToBe(String version) throws IOException {
        program("java", "echo 'openjdk version \"" + version + "\"' >&2; [ \"$1\" = -version ]");
    }

    private void checkOut(String maven) throws Exception {
        shell("mkdir -p sweep-spark/src/main; touch pom.xml sweep-spark/pom.xml");
        pretendToBe("17");
        program("mvn", maven);
    }

    private void program(String name, String script) throws IOException {
        Path file = Files.writeString(
                Files.createDirectories(home.resolve("bin")).resolve(name), "#!/bin/sh\n" + script + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
    }

    private Cli treeid(String variables, String words) throws Exception {
        return shell(variables + " sh treeid " + words);
    }

    private Cli shell(String line) throws Exception {
        Path out = home.resolve("out");
        Path err = home.resolve("err");
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", line)
                .directory(home.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        VARIABLES.forEach(builder.environment()::remove);
        builder.environment().remove("JAVA_HOME");
        builder.environment().put("PATH", home.resolve("bin") + ":" + System.getenv("PATH"));
        return new Cli(builder.start().waitFor(), Files.readString(out), Files.readString(err));
    }

    @Test
    void closedStandardInputIsNamed() throws Exception {
        treeid("", "run - <&-").isRefused("standard input is closed");
    }
}
