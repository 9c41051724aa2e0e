package treeid.diagnostics.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import treeid.support.Words;

/** A log that has been read to its end. */
record ReadLog(List<Reset> resets, LogReader log) {
    static ReadLog of(String text) {
        return of(text.getBytes(UTF_8));
    }

    static ReadLog of(byte[] bytes) {
        LogReader log = new LogReader(new StringReader(new String(bytes, UTF_8))::read);
        List<Reset> resets = new ArrayList<>();
        try {
            for (Optional<Reset> next = log.next(); next.isPresent(); next = log.next()) resets.add(next.get());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new ReadLog(resets, log);
    }

    List<String> sets() {
        return resets.stream()
                .map(reset -> String.join(" ", reset.hexQuadlets()))
                .toList();
    }

    String kind() {
        return Words.word(log.verdict().kind());
    }
}
