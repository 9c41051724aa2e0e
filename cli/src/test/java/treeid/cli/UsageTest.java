package treeid.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import treeid.cli.shell.Terminal;

class UsageTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            rnu pair                          | did you mean run?
            run                               | give a BUS
            run pair chain:3                  | give one BUS
            run piar                          | did you mean pair?
            run chian:4                       | did you mean chain?
            run missing--bus.dot              | is not a file
            run ../examples/studoi.dot        | did you mean studio.dot?
            run ../examples                   | is a folder
            run pair --sed 1                  | did you mean --seed?
            run pair --tra                    | did you mean --trace?
            run pair --trace=yes              | --trace takes no value
            run pair --seed                   | --seed needs a value
            run pair --seed 1 --seed 2        | --seed is given twice
            run pair --cable 4.5              | --cable: '4.5' has no unit
            run pair --fast 3m                | no unit of time
            run pair --p-fast NaN             | --p-fast: 'NaN' is not a probability
            run pair --p-fast -0.1            | is not a probability
            run pair --edition 1394b          | not one of 1394a, 1995
            run pair --force-root n2          | no node 'n2'
            run pair --coins n0=fats          | did you mean fast?
            run pair --coins fast             | NODE=fast,slow
            run star:18                       | more than 16 cables
            run pair --vcd no/such/folder.vcd | cannot write
            run pair --json --dot -           | cannot share standard output
            sweep pair --p-fast 0.9:0.1:0.1   | does not rise
            sweep pair --p-fast 0.1:0.9       | FIRST:LAST:STEP
            sweep pair --p-fast 0,5           | write decimals with a point
            sweep pair --p-fast 0:1:1e-9      | over 1,000,000 values
            sweep pair --trials 0             | not a whole number from 1
            sweep pair --threads 1.5          | not a whole number
            """)
    void badUsageIsNamed(String command, String message) {
        Cli.run(command).isRefused(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "sweep"})
    void helpHasOptionsAndTwoExamples(String command) {
        Cli help = Cli.run(command + " --help");
        assertThat(help.exit()).isZero();
        assertThat(help.out()).contains("--json");
        assertThat(help.out().lines().filter(line -> line.startsWith("  treeid " + command)))
                .hasSize(2);
        assertThat(Cli.run("help " + command)).isEqualTo(help);
        assertThat(Cli.run("").out()).contains("  " + command + " ");
    }

    @Test
    void version() {
        assertThat(Cli.run("--version").out()).matches("treeid \\d+\\.\\d+\\.\\d+\n");
    }

    @Test
    void stackTraceNeedsDebug() {
        assertThat(Cli.run("run nothing --debug").err()).contains("\tat treeid.");
    }

    @Test
    void colourAppearsOnlyOnATerminal() {
        assertThat(Cli.on("out,err", "", "run pair").out()).contains("\u001b[");
        assertThat(Cli.on("err", "", "run pair").out()).doesNotContain("\u001b");
        assertThat(Cli.on("out,err", "", "run pair --json").out()).doesNotContain("\u001b");
    }

    @Test
    void outputDoesNotDependOnTheLocale() {
        String command = "sweep pair --p-fast 0.25 --trials 2000 --seed 1 --cable 80m --engine SKIPPING";
        Cli plain = Cli.run(command);
        Locale before = Locale.getDefault();
        try {
            for (String tag : List.of("tr-TR", "ar-EG")) {
                Locale.setDefault(Locale.forLanguageTag(tag));
                assertThat(Cli.run(command)).isEqualTo(plain);
            }
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void fullDiskIsAFault() {
        OutputStream full = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException("No space left on device");
            }

            @Override
            public void write(byte[] bytes, int from, int length) throws IOException {
                write(0);
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        assertThat(Main.run(List.of("run", "pair"), new Terminal(InputStream.nullInputStream(), full, err, "", false)))
                .isEqualTo(3);
        assertThat(err.toString(UTF_8)).isEqualTo("treeid: cannot write standard output: No space left on device\n");
    }

    @Test
    void errorOfJavaItselfIsNotTheAnswerNo() {
        InputStream broken = new InputStream() {
            @Override
            public int read() {
                throw new StackOverflowError();
            }

            @Override
            public int read(byte[] bytes, int from, int length) {
                return read();
            }
        };
        OutputStream none = OutputStream.nullOutputStream();
        assertThat(Main.run(List.of("run", "-"), new Terminal(broken, none, none, "", false)))
                .isEqualTo(3);
    }
}
