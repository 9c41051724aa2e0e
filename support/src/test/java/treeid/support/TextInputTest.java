package treeid.support;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextInputTest {
    private static byte[] packed(byte[]... members) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (byte[] member : members) {
            try (OutputStream out = new GZIPOutputStream(bytes)) {
                out.write(member);
            }
        }
        return bytes.toByteArray();
    }

    private static String read(Path file, int maxBytes) throws IOException {
        try (Reader input = TextInput.open(file)) {
            return TextInput.readAll(input, maxBytes).orElse("too large");
        } catch (IOException e) {
            throw new IOException(FileNames.reason(e));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void keepsEveryCharacterAcrossItsBuffers(String charset) throws IOException {
        for (String text : new String[] {"", "a", "é😀".repeat(70_000)}) {
            InputStream in = new ByteArrayInputStream(("\uFEFF" + text).getBytes(charset));
            assertThat(TextInput.readAll(TextInput.of(in), 1 << 20)).contains(text);
        }
    }

    @Test
    void aLimitCountsAllMembersUnpacked(@TempDir Path folder) throws IOException {
        byte[] half = "a".repeat(5000).getBytes(UTF_8);
        Path file = Files.write(folder.resolve("A.GZ"), packed(half, half));
        assertThat(read(file, 10_000)).isEqualTo("a".repeat(10_000));
        assertThat(read(file, 9_999)).isEqualTo("too large");
    }

    @Test
    void noCutPassesForTheEnd(@TempDir Path folder) throws IOException {
        byte[] whole = packed("\uFEFFgraph { a -- b }".getBytes(UTF_16LE));
        for (int length = 0; length < whole.length; length++) {
            Path file = Files.write(folder.resolve("a.gz"), Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> read(file, 100)).hasMessage("the gzip data is cut short");
        }
    }

    @Test
    void aWrongChecksumAndAWrongNameAreNamed(@TempDir Path folder) throws IOException {
        byte[] bytes = packed("some text".getBytes(UTF_8));
        bytes[bytes.length - 8] ^= 1;
        Path file = Files.write(folder.resolve("a.gz"), bytes);
        assertThatThrownBy(() -> read(file, 100)).hasMessageStartingWith("the gzip data is damaged");
        Files.writeString(file, "some text");
        assertThatThrownBy(() -> read(file, 100)).hasMessageContaining("it is not gzip data");
    }
}
