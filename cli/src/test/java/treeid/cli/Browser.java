package treeid.cli;

import java.io.File;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;
import org.openqa.selenium.print.PageSize;
import org.openqa.selenium.print.PrintOptions;

/** Debian's Chromium, headless, on local files. Both programs are named, so Selenium downloads nothing. */
final class Browser {
    private final ChromeDriver driver;

    Browser() {
        LoggingPreferences logs = new LoggingPreferences();
        logs.enable(LogType.BROWSER, Level.ALL);
        ChromeOptions options = new ChromeOptions()
                .setBinary("/usr/bin/chromium")
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--no-sandbox",
                        "--window-size=1600,1000");
        options.setCapability("goog:loggingPrefs", logs);
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(new File("/usr/bin/chromedriver"))
                        .build(),
                options);
    }

    void open(Path page) {
        driver.get(page.toUri().toString());
    }

    void reload() {
        driver.navigate().refresh();
    }

    Actions actions() {
        return new Actions(driver);
    }

    /** Returns once a script's expression is true, and the page has been painted again. */
    void await(String condition) {
        driver.executeAsyncScript("const poll = () => (" + condition
                + ") ? requestAnimationFrame(() => setTimeout(arguments[0])) : setTimeout(poll, 20); poll();");
    }

    /** Shows pages as a device of this width would, in the light or the dark scheme. */
    void emulate(int widthPx, String scheme) {
        emulate(widthPx, 800, scheme);
    }

    void emulate(int widthPx, int heightPx, String scheme) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", widthPx, "height", heightPx, "deviceScaleFactor", 1, "mobile", false));
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    }

    byte[] printOnA4() {
        PrintOptions options = new PrintOptions();
        options.setPageSize(PageSize.ISO_A4);
        options.setShrinkToFit(false);
        return Base64.getDecoder().decode(driver.print(options).getContent());
    }

    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** Drags from the middle of an element, by a share of its width. */
    void drag(String selector, double share) {
        WebElement element = find(selector);
        new Actions(driver)
                .dragAndDropBy(element, (int) (share * element.getSize().getWidth()), 0)
                .perform();
    }

    String text(String selector) {
        return find(selector).getText();
    }

    List<String> texts(String selector) {
        return strings("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector);
    }

    /** The names of the nodes whose boxes overlap another or leave the picture. */
    List<String> misplacedNodes() {
        return strings("""
                const view = document.querySelector('#bus').getBoundingClientRect();
                const boxes = [...document.querySelectorAll('.node > rect')].map(e => [e, e.getBoundingClientRect()]);
                const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
                return boxes
                    .filter(([, a]) => boxes.some(([, b]) => a !== b && overlap(a, b))
                        || a.left < view.left || a.right > view.right || a.top < view.top || a.bottom > view.bottom)
                    .map(([e]) => e.parentNode.textContent);
                """);
    }

    /** Returns once the page's own player has stopped. */
    void awaitPause() {
        await("document.querySelector('#play').textContent === 'Play'");
    }

    /** What the console has shown since the last call. */
    List<String> console() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    void quit() {
        driver.quit();
    }

    List<String> strings(String script, Object... arguments) {
        return ((List<?>) driver.executeScript(script, arguments))
                .stream().map(String::valueOf).toList();
    }
}
