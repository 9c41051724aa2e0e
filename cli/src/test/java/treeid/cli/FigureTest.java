package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import treeid.cli.report.Figure;
import treeid.cli.report.HardPlots;
import treeid.cli.report.Html;

/** Figures as a browser sets them, with real fonts, in columns as wide as a telephone's, A4's and a desktop's. */
@Tag("interop")
class FigureTest {
    private static final String MEASURE = """
            <script>
            const tell = (kind, text) =>
                document.body.append(Object.assign(document.createElement('p'), {className: kind, textContent: text}));
            const main = document.querySelector('main');
            const told = [];
            for (const width of [358, 604, 680, 928]) {
              main.style.width = width + 'px';
              const shown = [...main.querySelectorAll('svg')].filter(svg => svg.getBoundingClientRect().width > 0);
              told.push(['shown', shown.length]);
              for (const svg of shown) {
                const frame = svg.getBoundingClientRect();
                const fault = what => told.push(['fault', `${width}: ${svg.querySelector('title').textContent}: ${what}`]);
                if (frame.right > main.getBoundingClientRect().right + 1) fault('too wide');
                if (12 * frame.width / svg.viewBox.baseVal.width < 10) fault('too small');
                const boxes = [...svg.querySelectorAll('text')].map(text => [text.textContent, text.getBoundingClientRect()]);
                boxes.forEach(([text, a], i) => {
                  if (a.left < frame.left || a.right > frame.right || a.top < frame.top || a.bottom > frame.bottom)
                    fault(text + ' is cut');
                  for (const [other, b] of boxes.slice(i + 1))
                    if (a.left + 2 < b.right && b.left + 2 < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom)
                      fault(text + ' lies on ' + other);
                });
              }
            }
            told.forEach(([kind, text]) => tell(kind, text));
            </script>
            """;

    @Test
    void textIsLargeEnoughAndNeitherCutNorCovered(@TempDir Path folder) throws IOException {
        Html figures = Html.join(HardPlots.all().stream().map(Figure::of).toList());
        assertThat(figures.markup()).doesNotContain(" id=");
        Path page = Files.writeString(
                folder.resolve("figures.html"),
                "<!DOCTYPE html><meta charset=utf-8><style>" + Figure.style() + "</style>"
                        + figures.in("main").markup() + MEASURE);
        Browser browser = new Browser();
        try {
            browser.open(page);
            assertThat(browser.texts(".shown")).containsExactly("11", "11", "11", "11");
            assertThat(browser.texts(".fault")).isEmpty();
        } finally {
            browser.quit();
        }
    }
}
