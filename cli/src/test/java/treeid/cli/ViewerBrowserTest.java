package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.WheelInput.ScrollOrigin;

@Tag("interop")
class ViewerBrowserTest {
    private static final String DUEL = "pair --ideal --coins n0=fast --coins n1=slow";
    private static final String RESET_LOOP = "../examples/reset-loop.dot --set host.repair=short";
    private static Browser browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        browser = new Browser();
    }

    @AfterAll
    static void stop() {
        if (browser != null) browser.quit();
    }

    @BeforeEach
    void useADesktop() {
        browser.emulate(1600, "light");
    }

    @AfterEach
    void consoleIsEmpty() {
        assertThat(browser.console()).isEmpty();
    }

    private Cli open(String bus) {
        Path page = folder.resolve("run.html");
        Cli run = Cli.run("run --seed 1 " + bus + " --html", page);
        assertThat(page).as(run.err()).exists();
        browser.open(page);
        return run;
    }

    private void openGraph(String body) throws IOException {
        open(Files.writeString(folder.resolve("bus.dot"), "graph {" + body + "}")
                .toString());
    }

    private static String script(String expression) {
        return browser.strings("return [" + expression + "]").get(0);
    }

    private static void goTo(String hash) {
        script("location.hash = '" + hash + "'");
        browser.await("true");
    }

    private static List<String> moment() {
        return browser.texts("#clock, #step, #sentence, #bus");
    }

    /** Goes through the whole run with the Next button, and gives each value that an expression takes. */
    private static List<String> atEachStep(String expression) {
        return browser.strings("""
                const seen = new Set();
                for (let step; step !== document.querySelector('#step').textContent; document.querySelector('#next').click()) {
                    step = document.querySelector('#step').textContent;
                    [%s].flat().forEach(value => seen.add(value));
                }
                return [...seen];
                """.formatted(expression));
    }

    private static List<String> textsAtEachStep(String selector) {
        return atEachStep("[...document.querySelectorAll('" + selector + "')].map(e => e.textContent)");
    }

    private static List<String> cables(String mark) {
        return browser.strings(
                "return [...document.querySelectorAll('#bus .wire." + mark + "')].map(e => e.dataset.cable)");
    }

    private static double smallestTextPx() {
        return Double.parseDouble(script("""
                Math.min(...[...document.querySelectorAll('text, li, p, button, #phases div, .fold span')]
                    .map(e => parseFloat(getComputedStyle(e).fontSize) * (e.getScreenCTM?.().a ?? 1))).toFixed(2)
                """));
    }

    @Test
    void keysStepThroughContention() {
        open(DUEL);
        browser.press(Keys.RIGHT, Keys.RIGHT, Keys.LEFT);
        assertThat(browser.text("#step")).startsWith("Step 1 of");
        assertThat(browser.text("#sentence")).contains("starts a bus reset");
        assertThat(browser.texts(".label")).containsExactly("reset");
        assertThat(browser.texts(".fold")).containsExactly("166.7 µs folded", "21.1 µs folded");

        browser.press(Keys.DOWN, Keys.DOWN, Keys.RIGHT);
        assertThat(browser.texts(".node.contention .tag")).containsExactly("fast", "slow");
        assertThat(browser.texts("#bus .parent")).isEmpty();

        browser.press(Keys.END);
        assertThat(browser.text("#sentence")).startsWith("The run ends. n1 is root, ");
        assertThat(browser.texts(".tag")).containsExactly("#0", "ROOT #1");
        assertThat(browser.texts("#bus .parent")).hasSize(1);

        browser.press(Keys.HOME);
        assertThat(browser.texts(".tag, .signal")).isEmpty();
    }

    @Test
    void playsPausesAndStopsAtTheEnd() {
        open(DUEL);
        browser.press(Keys.SPACE);
        assertThat(browser.text("#play")).isEqualTo("Pause");
        browser.press(Keys.SPACE);
        assertThat(browser.text("#play")).isEqualTo("Play");
        browser.find("#speed option[value='16']").click();
        browser.find("#play").click();
        browser.awaitPause();
        assertThat(browser.text("#sentence")).startsWith("The run ends");
    }

    @Test
    void scrubsBothWays() {
        open(DUEL);
        browser.drag("#scrub", 0.45);
        assertThat(browser.texts(".tag")).anyMatch(tag -> tag.startsWith("ROOT"));
        browser.drag("#scrub", -0.42);
        assertThat(browser.texts(".node.reset")).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({"chain:1,1", "star:17,17", "tree:63,63", "chain:63,63", "random:63,63", "ring:63,63"})
    void everyNodeHasAPlaceOfItsOwn(String bus, int size) {
        open(bus);
        browser.press(Keys.END, "0");
        assertThat(browser.texts(".node")).hasSize(size);
        assertThat(browser.misplacedNodes()).isEmpty();
    }

    @Test
    void showsLoopsOfEveryKind() throws IOException {
        openGraph("a -- b -- c -- a; c -- tail; a -- d; a -- d; d -- d");
        browser.press(Keys.END);
        assertThat(browser.texts(".tag")).containsExactly("LOOP", "LOOP", "LOOP", "LOOP");
        assertThat(browser.text("#sentence")).contains("Loop: a, b, c and d reached", "Unplug 3 cables");
        assertThat(cables("spare")).containsExactly("c -- a", "a -- d", "d -- d");
        assertThat(browser.misplacedNodes()).isEmpty();
    }

    @Test
    void showsAnUnpluggedCable() throws IOException {
        openGraph("a -- b; b -- c [unplug_at=\"400us\"]");
        assertThat(browser.texts("#bus .unplugged")).isEmpty();
        browser.press(Keys.END);
        assertThat(browser.texts("#bus .unplugged")).hasSize(1);
        assertThat(browser.text("#sentence")).contains("Part 1 (2 nodes)", "Part 2 (1 node): c is root");
    }

    @Test
    void theAddressNamesTheMomentShown() {
        open(DUEL);
        browser.press(Keys.SPACE);
        browser.await("Number(location.hash.slice(1)) > 0.3");
        browser.press(Keys.SPACE);
        List<String> paused = moment();
        browser.reload();
        assertThat(moment()).isEqualTo(paused);

        browser.drag("#scrub", -0.17);
        List<String> scrubbed = moment();
        assertThat(scrubbed).isNotEqualTo(paused);
        browser.reload();
        assertThat(moment()).isEqualTo(scrubbed);

        goTo("8");
        assertThat(browser.text("#step")).startsWith("Step 8 of");
        goTo("nonsense&node=nobody");
        assertThat(browser.text("#step")).startsWith("Step 0 of");
        goTo("1e9");
        assertThat(browser.text("#sentence")).startsWith("The run ends");
    }

    @Test
    void theAddressKeepsUpWithAHeldKey() {
        open("tree:31");
        int last = atEachStep("document.querySelector('#step').textContent").size() - 1;
        assertThat(last).isGreaterThan(200);
        browser.await("location.hash === '#" + last + "'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../examples/false-loop-alarm.dot", "tree:70", "../examples/long-cable.dot", RESET_LOOP})
    void saysWhatTheTerminalSays(String bus) {
        Cli run = open(bus);
        assertThat(browser.text("#warnings").lines())
                .isNotEmpty()
                .containsExactlyElementsOf(
                        run.err().replace("warning:", "Warning:").lines().toList());
        browser.find("summary").click();
        assertThat(browser.find("#report").isDisplayed()).isTrue();
        assertThat(browser.texts("#report").get(0).strip()).isEqualTo(run.out().strip());
    }

    @Test
    void tellsEachGenerationAndPart() {
        open("../examples/hot-plug.dot");
        assertThat(browser.texts(".generation")).hasSize(4);
        assertThat(cables("unplugged")).containsExactly("camera -- mac");
        browser.press("]");
        assertThat(browser.text("#sentence"))
                .isEqualTo(
                        "Generation 2, from 1 ms: plug camera:1 -- mac:1. The short reset doubled: a long one began 2767 ns after it.");
        assertThat(cables("spare")).containsExactly("camera -- mac");
        browser.press("]", Keys.LEFT);
        assertThat(browser.text("#sentence")).startsWith("Generation 2 ends. Loop: mac, hub and camera");
        browser.press(Keys.END);
        assertThat(cables("loop")).isEmpty();
        assertThat(browser.text("#generation")).endsWith("2 separate parts. The reset was short in part 1.");
        assertThat(browser.text("#sentence")).contains("(3 nodes): hub is root", "(1 node): disk is root");
    }

    @Test
    void showsArbitrationAndAManagerThatNeverSettles() {
        open(RESET_LOOP);
        assertThat(textsAtEachStep(".node.arbitration .state, .label, .registers, #generation"))
                .contains("A1 request", "A2 grant", "TX transmit", "RX receive")
                .contains("request", "grant", "config packet", "gap 63", "gap 8, root hold-off")
                .anyMatch(text -> text.contains("The short reset doubled"));
        assertThat(browser.text("#sentence")).contains("The bus never settles");
        assertThat(browser.texts("#phases .arbitration")).isNotEmpty();
    }

    @Test
    void receivingASelfIdIsNoArbitration() {
        open("../examples/studio.dot");
        assertThat(textsAtEachStep(".node.self .state")).contains("RX receive");
        assertThat(browser.texts("#phases .arbitration")).isEmpty();
    }

    @Test
    void marksALoopAndTheCableToUnplug() {
        open("../examples/loop-with-tail.dot");
        browser.press(Keys.END);
        assertThat(cables("loop")).containsExactly("mac -- hub", "hub -- disk");
        assertThat(cables("spare")).containsExactly("disk -- mac");
        assertThat(browser.texts(".label")).contains("unplug");
        assertThat(browser.text("#sentence")).contains("Unplug disk:1 -- mac:1");
    }

    @Test
    void theLongestRunDrawsNoMoreMarksThanThereArePixels() {
        open("../examples/loop-with-tail.dot --until 2s");
        assertThat(browser.texts("#phases div, .fold")).hasSizeBetween(100, 1600);
        browser.press(Keys.END);
        assertThat(browser.text("#note")).startsWith("Only the first");
        assertThat(browser.text("#sentence")).startsWith("The recording stops here");
    }

    @ParameterizedTest
    @CsvSource({"studio,1600", "studio,1000", "studio,390", "hot-plug,1600", "reset-loop,1000"})
    void nothingLiesUnderABoxOrALabel(String example, int widthPx) {
        browser.emulate(widthPx, "light");
        open("../examples/" + example + ".dot");
        assertThat(atEachStep("""
                (() => {
                    const all = selector => [...document.querySelectorAll(selector)];
                    const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
                    const outline = e => e.points ? [...e.points].map(p => p.matrixTransform(e.getScreenCTM()))
                        .map(({x, y}) => new DOMRect(x, y, 0, 0)) : [e.getBoundingClientRect()];
                    return all('.label, .head, #bus .parent').map(e => all(e.points ? '.node > rect' : '.node > rect, .label')
                        .some(box => box !== e && outline(e).some(area => overlap(area, box.getBoundingClientRect())))
                        ? document.querySelector('#step').textContent + ': ' + e.outerHTML : 'clear');
                })()
                """)).containsExactly("clear");
    }

    @Test
    void longNamesKeepWhatDiffers() throws IOException {
        openGraph("studio_one_upstairs_left_camera_on_the_rail -- studio_one_upstairs_right_camera_on_the_rail");
        assertThat(browser.texts(".name"))
                .satisfiesExactly(
                        name -> assertThat(name).contains("left"),
                        name -> assertThat(name).contains("right"));
    }

    @Test
    void aFullBusCanBeReadZoomedAndPanned() {
        browser.emulate(1000, "light");
        open("tree:63");
        assertThat(smallestTextPx()).isGreaterThanOrEqualTo(11);
        browser.find("#fit").click();
        assertThat(browser.misplacedNodes()).isEmpty();
        int fitted = browser.find(".node").getRect().width;
        browser.actions()
                .scrollFromOrigin(ScrollOrigin.fromElement(browser.find("#bus")), 0, -600)
                .perform();
        browser.await("document.querySelector('.node').getBoundingClientRect().width > " + 2 * fitted);
        int before = browser.find(".node").getRect().x;
        browser.drag("#bus", 0.1);
        assertThat(browser.find(".node").getRect().x - before).isBetween(90, 100);
    }

    @Test
    void aNewWindowSizeGivesANewLayout() {
        open("chain:6");
        String places = "[...document.querySelectorAll('.node')].map(e => e.getAttribute('transform')).join()";
        String wide = script(places);
        browser.emulate(390, "light");
        browser.await(places + " !== '" + wide + "'");
        assertThat(browser.misplacedNodes()).isEmpty();
    }

    @Test
    void aPickedNodeIsSteppedThroughAboveItsWaveforms() {
        open(DUEL);
        browser.find(".node[data-node='1']").click();
        assertThat(browser.texts(".port")).containsExactly("state", "0 to n0", "0 senses");
        assertThat(textsAtEachStep(".wave title")).contains("T3 root contention", "parent notify", "child handshake");
        browser.press(Keys.HOME, Keys.RIGHT);
        assertThat(textsAtEachStep("#sentence"))
                .hasSizeGreaterThan(5)
                .allMatch(sentence -> sentence.startsWith("n1 ") || sentence.startsWith("The run ends"));
        browser.await("location.hash.endsWith('&node=n1')");
        browser.reload();
        assertThat(browser.texts(".picked .name")).containsExactly("n1");
        browser.press(Keys.ESCAPE);
        assertThat(browser.find("#panel").isDisplayed()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"pair", "../examples/studio.dot", "../examples/hot-plug.dot", "tree:63"})
    void isReadableOnAPhone(String bus) {
        browser.emulate(390, "light");
        open(bus);
        assertThat(smallestTextPx()).isGreaterThanOrEqualTo(11);
        assertThat(atEachStep("""
                [document.documentElement.scrollWidth <= innerWidth,
                 (e => e.scrollHeight <= e.clientHeight)(document.querySelector('#sentence'))]
                """)).containsExactly("true");
    }

    @Test
    void spacePressesTheFocusedButton() {
        open(DUEL);
        browser.find("#next").sendKeys(Keys.SPACE);
        assertThat(browser.text("#step")).startsWith("Step 1 of");
        assertThat(browser.text("#play")).isEqualTo("Play");
    }

    @Test
    void followsTheSystemIntoDarkMode() {
        open(DUEL);
        assertThat(browser.find("html").getCssValue("background-color")).contains("255, 255, 255");
        browser.emulate(1600, "dark");
        assertThat(browser.find("html").getCssValue("background-color")).contains("22, 24, 28");
        assertThat(browser.find(".name").getCssValue("fill")).contains("238, 238, 238");
    }

    @Test
    void explainsALoneThrow() {
        open("../examples/hot-plug.dot");
        assertThat(textsAtEachStep("#sentence"))
                .anyMatch(text -> text.startsWith("mac ends its wait") && text.contains("has not seen the clash"));
    }

    @Test
    void playsACounterexample() {
        Path page = folder.resolve("failure.html");
        Cli.run("analyze pair --cable 80m --html", page);
        browser.open(page);
        assertThat(browser.text("#sentence"))
                .contains("breaks never-stuck", "never comes to rest", "80 m long", "404 ns");
        assertThat(textsAtEachStep("#sentence"))
                .anyMatch(text -> text.startsWith("n1 ends its wait, senses a stale parent notify"));
        assertThat(browser.text("#sentence")).endsWith("the bus is at rest, with n0 in T2.");
        assertThat(browser.texts(".stuck .name, .stuck .tag")).containsExactly("n0", "STUCK");
        browser.press(Keys.LEFT);
        assertThat(browser.texts(".stuck, .alarm")).isEmpty();
    }

    @Test
    void namesKeepTheirCaseAndTheirPlace() throws IOException {
        Path page = folder.resolve("failure.html");
        Cli.run("analyze ../examples/false-loop-alarm.dot --html", page);
        browser.open(page);
        browser.press(Keys.END);
        assertThat(browser.text("#sentence")).contains(": hub, disk and camera timed out");
        openGraph("\"מצלמה\" -- hub");
        assertThat(textsAtEachStep("#sentence")).anyMatch(text -> text.startsWith("\u2068מצלמה\u2069 "));
    }

    @Test
    void resetLoopShowsWhoCountedTwoResets() {
        open(RESET_LOOP);
        goTo("0&node=analyser");
        assertThat(browser.texts(".port")).contains("gap count");
        assertThat(textsAtEachStep("#sentence")).anyMatch(text -> text.contains("has counted two resets"));
    }

    @Test
    void keysDriveThePlayerAfterAChoiceInAList() {
        open(DUEL);
        browser.find("#follow option[value='1']").click();
        browser.find("#speed option[value='4']").click();
        browser.find("#speed").sendKeys(Keys.END);
        assertThat(browser.text("#sentence")).startsWith("The run ends");
        assertThat(script("document.querySelector('#speed').value")).isEqualTo("4");

        browser.press(Keys.HOME);
        assertThat(textsAtEachStep(".wave title")).contains("root contention");
    }

    @Test
    void zoomKeepsTheFollowedNodeInView() {
        open("chain:6");
        goTo("0&node=n5");
        browser.press("+", "+", "+", "+");
        assertThat(
                        script(
                                "((n, b) => n.left >= b.left && n.right <= b.right && n.top >= b.top - 1 && n.bottom <= b.bottom + 1)(...['.picked', '#bus'].map(s => document.querySelector(s).getBoundingClientRect()))"))
                .isEqualTo("true");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../examples/long-cable.dot", "../examples/hot-plug.dot"})
    void phoneHeldSidewaysShowsTheSentenceAboveTheTimeline(String bus) {
        browser.emulate(844, 390, "light");
        open(bus);
        browser.find("#follow option[value='1']").click();
        assertThat(
                        atEachStep(
                                "((s, f) => s.top >= 0 && s.bottom <= f.top + 1 && f.bottom <= innerHeight)(...['#sentence', 'footer'].map(s => document.querySelector(s).getBoundingClientRect()))"))
                .containsExactly("true");
    }

    @Test
    void namesStayText() throws IOException {
        openGraph("\"</script>\" -- \"<!--<script>\" -- \"<img src=x>\" -- \"{{data}}\"");
        browser.press(Keys.DOWN, Keys.RIGHT, Keys.END);
        assertThat(browser.texts(".name")).containsExactly("</script>", "<!--<script>", "<img src=x>", "{{data}}");
        assertThat(browser.texts("img")).isEmpty();
    }
}
