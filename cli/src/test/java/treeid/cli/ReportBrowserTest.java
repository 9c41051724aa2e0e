package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A sweep's report on a phone, in the dark and on paper. */
@Tag("interop")
class ReportBrowserTest {
    private static final double A4_WIDTH_PT = 595;
    private static final Pattern WORD =
            Pattern.compile("<word xMin=\"(.*?)\" yMin=\"(.*?)\" xMax=\"(.*?)\" yMax=\"(.*?)\">(.*?)</word>");

    /** Each visible piece of text as its element and its box. */
    private static final String TEXTS = """
            const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
            const texts = [];
            while (walker.nextNode()) {
                const range = document.createRange();
                range.selectNode(walker.currentNode);
                const box = range.getBoundingClientRect();
                if (walker.currentNode.data.trim() && box.width > 0) texts.push([walker.currentNode.parentElement, box]);
            }
            """;

    private static Browser browser;

    @TempDir
    Path folder;

    static Stream<String> sweeps() {
        return Stream.of(
                "pair --edition 1995 --cable 10m:120m:10m --p-fast 0.1:0.9:0.2",
                "pair chain:3 --p-fast 0.2,0.5,0.8 --optimize",
                "pair a_node_with_a_long_name_and_no_space_in_it--another_node_with_just_as_long_a_name --edition 1394a,1995"
                        + " --backoff standard,814ns/1221ns/1628ns --cable 160m --deadline 30us");
    }

    @BeforeAll
    static void start() {
        browser = new Browser();
    }

    @AfterAll
    static void stop() {
        if (browser != null) browser.quit();
    }

    private void open(String sweep, int widthPx, String scheme) {
        Path page = folder.resolve("report.html");
        Cli run = Cli.run("sweep " + sweep + " --trials 300 --seed 1 --report", page);
        assertThat(page).as(run.err()).exists();
        browser.emulate(widthPx, scheme);
        browser.open(page);
        assertThat(browser.console()).isEmpty();
        assertThat(browser.texts("svg text")).isNotEmpty();
    }

    @ParameterizedTest
    @MethodSource("sweeps")
    void nothingIsCutOffOrTinyAtAnyWidth(String sweep) {
        open(sweep, 390, "light");
        for (int widthPx : List.of(390, 600, 768, 900, 1280)) {
            browser.emulate(widthPx, "light");
            assertThat(browser.strings(TEXTS + """
                    const page = document.documentElement;
                    const cut = texts.filter(([e, box]) => {
                        const frame = (e.ownerSVGElement ?? page).getBoundingClientRect();
                        return box.left < frame.left - 1 || box.right > Math.min(frame.right, page.clientWidth) + 1;
                    });
                    const tiny = texts.filter(([e]) => {
                        const scale = e.ownerSVGElement ? Math.hypot(e.getScreenCTM().a, e.getScreenCTM().b) : 1;
                        return parseFloat(getComputedStyle(e).fontSize) * scale < 10;
                    });
                    return [...cut.map(([e]) => 'cut off: ' + e.textContent), ...tiny.map(([e]) => 'tiny: ' + e.textContent),
                        ...(page.scrollWidth > page.clientWidth ? ['the page scrolls sideways'] : [])];
                    """)).as("at %d px", widthPx).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("sweeps")
    void inTheDarkThePageIsDarkAndItsTextLight(String sweep) {
        open(sweep, 390, "dark");
        assertThat(browser.strings(TEXTS + """
                const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).reduce((sum, part) => sum + +part, 0) > 384;
                const dim = texts.filter(([e]) => !e.ownerSVGElement && !light(getComputedStyle(e).color));
                const bright = [...document.querySelectorAll('body, body :not(.bar)')].filter(e => light(getComputedStyle(e).backgroundColor));
                const dimFigures = [...document.querySelectorAll('svg')].filter(e => !light(getComputedStyle(e.querySelector('text')).fill));
                return [...dim.map(([e]) => e), ...bright, ...dimFigures].map(e => e.outerHTML.slice(0, 80));
                """)).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("sweeps")
    void everyColumnPrintsOnA4(String sweep) throws IOException, InterruptedException {
        open(sweep, 1280, "dark");
        Path pdf = Files.write(folder.resolve("report.pdf"), browser.printOnA4());
        List<MatchResult> words =
                WORD.matcher(pdfToText(pdf, "-bbox")).results().toList();
        assertThat(words).isNotEmpty().allSatisfy(word -> {
            double[] box = IntStream.rangeClosed(1, 4)
                    .mapToDouble(i -> Double.parseDouble(word.group(i)))
                    .toArray();
            assertThat(box[0]).as(word.group()).isGreaterThan(20);
            assertThat(box[2]).as(word.group()).isLessThan(A4_WIDTH_PT - 20);
            // An axis's title may be turned on its side, so the longer edge of a short word is what shows its size.
            assertThat(Math.max(box[3] - box[1], word.group(5).length() <= 2 ? box[2] - box[0] : 0))
                    .as(word.group())
                    .isGreaterThan(7);
        });

        String text = pdfToText(pdf, "-raw");
        String printed = text.substring(text.indexOf("Every point")).replaceAll("\\s", "");
        int from = 0;
        for (String cell : browser.texts(".table td")) {
            from = printed.indexOf(cell.replaceAll("\\s", ""), from);
            assertThat(from).as("the cell %s", cell).isNotNegative();
        }
        assertThat(browser.texts(".table th")).isNotEmpty().allMatch(title -> printed.contains(title.replace(" ", "")));
    }

    private static String pdfToText(Path pdf, String mode) throws IOException, InterruptedException {
        Path text = pdf.resolveSibling("report.txt");
        assertThat(new ProcessBuilder("pdftotext", mode, pdf.toString(), text.toString())
                        .start()
                        .waitFor())
                .isZero();
        return Files.readString(text);
    }
}
