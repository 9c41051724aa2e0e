package treeid.serial;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SerialLineTest {
    @Test
    void unixRefusesWhatLooksLikeAFile(@TempDir Path folder) throws IOException {
        String port = Files.createFile(folder.resolve("port")).toString();

        assertThatThrownBy(() -> SerialLine.requireDevice(port, false)).hasMessageContaining("not a serial port");
    }
}
