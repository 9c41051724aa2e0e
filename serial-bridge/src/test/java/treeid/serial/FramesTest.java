package treeid.serial;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import treeid.serial.protocol.FrameDecoder;
import treeid.serial.protocol.Message;

class FramesTest {
    private static final HexFormat HEX = HexFormat.ofDelimiter(" ");

    private static List<String> decoded(byte[]... pieces) {
        List<String> messages = new ArrayList<>();
        FrameDecoder decoder = new FrameDecoder();
        for (byte[] piece : pieces) decoder.accept(piece, piece.length, message -> messages.add(message.toString()));
        return messages;
    }

    @Property(seed = "1")
    void frameIsFoundAfterAnyNoiseAndAcrossAnyCut(
            @ForAll @Size(max = 200) byte[] noise,
            @ForAll @Size(min = 2, max = 48) byte[] bytes,
            @ForAll @IntRange(max = 8) int cut) {
        byte[] frame = new Message(bytes).frame();
        assertThat(Arrays.copyOfRange(frame, 1, frame.length - 1)).doesNotContain(0);
        assertThat(decoded(noise, Arrays.copyOf(frame, cut), Arrays.copyOfRange(frame, cut, frame.length)))
                .containsExactly(HEX.formatHex(bytes));
    }

    @Property(seed = "2")
    void alteredByteDropsTheFrame(
            @ForAll @Size(min = 2, max = 48) byte[] bytes,
            @ForAll @IntRange(max = 999) int where,
            @ForAll @IntRange(min = 1, max = 255) int flip) {
        byte[] frame = new Message(bytes).frame();
        frame[1 + where % (frame.length - 2)] ^= (byte) flip;
        assertThat(decoded(frame)).isEmpty();
    }

    @Test
    void overlongFrameIsDropped() {
        assertThat(decoded(new Message(new byte[49]).frame())).isEmpty();
    }

    /** With JAZZER_FUZZ=1 this explores. The input is tried as a stream, and as a message that passes the CRC. */
    @Tag("interop")
    @FuzzTest(maxDuration = "20s")
    void onlyWholeFramesComeOutOfAnyStream(byte[] input) {
        String stream = HEX.formatHex(input);
        for (String message : decoded(input)) {
            assertThat(stream)
                    .contains(HEX.formatHex(new Message(HEX.parseHex(message)).frame())
                            .substring(3));
        }
        byte[] message = Arrays.copyOf(input, Math.max(2, Math.min(input.length, Message.MAX_BYTES)));
        assertThat(decoded(new Message(message).frame())).containsExactly(HEX.formatHex(message));
    }

    @Test
    void dialogueInTheManualIsWhatTheServerDoes() throws IOException {
        List<String> lines = Files.readAllLines(Path.of("../docs/rig-protocol.md")).stream()
                .filter(line -> line.matches("[<>] \\p{XDigit}{2} .*"))
                .toList();
        assertThat(lines).hasSizeGreaterThanOrEqualTo(20);
        RigServer server = Wire.standard();
        Message message = null;
        for (String line : lines) {
            message = line.startsWith(">")
                    ? new Message(HEX.parseHex(line.substring(2, line.indexOf(" |"))))
                    : server.answer(message);
            assertThat(message + " | " + HEX.formatHex(message.frame())).isEqualTo(line.substring(2));
        }
    }
}
