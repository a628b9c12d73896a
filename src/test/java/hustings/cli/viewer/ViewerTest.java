package hustings.cli.viewer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import hustings.cli.Cli;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;

/** The page in headless Chromium. Skipped where there is none on the PATH, except in CI. */
class ViewerTest {
  private static ChromeDriver browser;

  @TempDir Path folder;

  @BeforeAll
  static void openBrowser() {
    Optional<File> chromium = onPath("chromium");
    Optional<File> driver = onPath("chromedriver");
    assumeTrue(
        System.getenv("CI") != null || (chromium.isPresent() && driver.isPresent()),
        "needs chromium and chromedriver");
    ChromeOptions options = new ChromeOptions().setBinary(chromium.orElseThrow());
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--window-size=1400,1000");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(driver.orElseThrow()).build(),
            options);
  }

  private static Optional<File> onPath(String name) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(dir -> new File(dir, name))
        .filter(File::canExecute)
        .findFirst();
  }

  @AfterAll
  static void closeBrowser() {
    if (browser != null) {
      browser.quit();
    }
  }

  /** The page's policy forbids every request, so an attempt would be logged here too. */
  @AfterEach
  void nothingWentWrong() {
    assertThat(browser.manage().logs().get(LogType.BROWSER).getAll())
        .noneMatch(entry -> entry.getLevel().equals(Level.SEVERE));
  }

  @BeforeEach
  void useADesktop() {
    resize(1400);
  }

  private static void resize(int width) {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
  }

  private void show(String command, Object... more) {
    Path trace = folder.resolve("trace.json");
    Path page = folder.resolve("page.html");
    Cli made =
        Cli.run(command, Stream.concat(Stream.of(more), Stream.of("--trace", trace)).toArray());
    assertThat(Cli.run("replay", trace, "--html", page).exit())
        .as("%s", made)
        .isEqualTo(made.exit());
    browser.get(page.toUri().toString());
  }

  private static String text(String id) {
    return browser.findElement(By.id(id)).getText();
  }

  private static List<WebElement> all(String selector) {
    return browser.findElements(By.cssSelector(selector));
  }

  private static List<String> texts(String selector) {
    return all(selector).stream().map(WebElement::getText).toList();
  }

  /** How many of some elements touch another of a second kind. */
  private static Object overlaps(String some, String others) {
    return browser.executeScript(
        """
        const [some, others] = [...arguments].map((selector) =>
          [...document.querySelectorAll(selector)].map((e) => [e, e.getBoundingClientRect()]));
        return some.filter(([e, a]) => others.some(([other, b]) => e !== other
          && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)).length + " of " + some.length;
        """,
        some,
        others);
  }

  private static void press(CharSequence key) {
    new Actions(browser).sendKeys(key).perform();
  }

  @Test
  void opensAtTheViolationAndStepsByKeyboardAndSlider() {
    show("check van-leeuwen-tan-published --ids 1,3,2,4");
    assertThat(text("verdict")).isEqualTo("van-leeuwen-tan-published: agreement is violated");
    assertThat(text("position")).isEqualTo("step 10 of 10");
    assertThat(all("#network .leader.blamed")).hasSize(2);
    assertThat(all("#diagram .row.key")).hasSize(2);
    press(Keys.ARROW_LEFT);
    assertThat(all("#network .leader")).hasSize(1);
    press(Keys.HOME);
    assertThat(all("#network .asleep")).hasSize(4);
    assertThat(all("#network .message")).isEmpty();
    press("n");
    assertThat(text("headline")).endsWith("starts");
    assertThat(all("#network .message")).hasSize(2);
    new Actions(browser).click(browser.findElement(By.id("slider"))).perform();
    assertThat(text("position")).isEqualTo("step 5 of 10");
  }

  @Test
  void explainsTheHivesDeadlockOnItsColouredRings() {
    show("check hive-published --topology hive:2");
    assertThat(all("#network .node")).hasSize(72);
    assertThat(all("#network .ring")).hasSize(6);
    assertThat(text("why"))
        .contains("ignores inform")
        .contains("gets election(1, forward", "becomes candidate");
  }

  @Test
  void showsANodeThatLeftAndWhatWasLostWithIt() {
    show("check manet-published --topology path:3 --ids 2,1,3 --changes 1");
    assertThat(all("#network .absent, #network .link.down")).isNotEmpty();
    assertThat(all("#diagram .flight.lost")).isNotEmpty();
  }

  @Test
  void marksALoop() {
    show("check itai-rodeh --ids 1,2 --set range=1");
    assertThat(text("verdict")).endsWith("termination is violated");
    assertThat(all("#diagram .loop")).hasSize(1);
    assertThat(text("position")).endsWith("(in the loop)");
  }

  @Test
  void showsTimeAndWhatALoopKeepsChanging() {
    show(
        "check "
            + Cli.ROOT.resolve("examples/algorithm/Heartbeat.java")
            + " --ids 1,2 --set patience=20 --starters all");
    assertThat(text("why")).contains("id 1 holds leader 1", "id 1 holds leader 2");
    assertThat(text("position")).containsPattern("time \\d+");
    assertThat(all("#diagram .elapse")).isNotEmpty();
  }

  @Test
  void showsTermsDisksAndTheDirectionOfACut() {
    Path page = folder.resolve("page.html");
    assertThat(Cli.run("replay", QuorumStoriesTest.STORM, "--html", page).exit()).isZero();
    browser.get(page.toUri().toString());
    assertThat(all("#network .cut")).isEmpty();
    press(Keys.ARROW_LEFT);
    press(Keys.ARROW_LEFT);
    press(Keys.ARROW_LEFT);
    assertThat(all("#network .cut title"))
        .extracting(title -> title.getDomProperty("textContent"))
        .containsExactly("nothing gets from id 1 to id 3");
    assertThat(text("network")).contains("term 2", "on disk: term=1, votedFor=1");
    assertThat(text("marks")).contains("cut, this way", "crashed", "enters term", "fault");
    assertThat(all("#diagram .term")).extracting(WebElement::getText).contains("t1", "t2");
  }

  @Test
  void tellsANodesStateDiskAndTimersAtAnyStep() {
    show(
        "run "
            + Cli.ROOT.resolve("examples/bugs/VoteInMemory.java")
            + " --ids 1,2,3 --timeouts quiet --crashes 0");
    all("#network .leader .body").stream()
        .map(body -> new Actions(browser).click(body))
        .forEach(Actions::perform);
    assertThat(text("details"))
        .contains("State: leader", "votedFor: ", "heartbeat: fires")
        .containsPattern("On disk\\sterm=[1-9]\\d*, votedFor=-1");
    press(Keys.HOME);
    assertThat(text("details")).contains("State: asleep", "term: 0", "Timers\nnone");
    press(Keys.ESCAPE);
    assertThat(text("details")).isEmpty();
    press("sS");
    assertThat(all("#network .selected .id")).extracting(WebElement::getText).containsExactly("3");
  }

  @Test
  void namesAnOvertakingAndFollowsItsCausesAndItsLink() {
    show("check lelann --ids 1,2 --links unordered");
    assertThat(text("cause")).contains("token(id=1) from id 2 to id 1 overtakes token(id=2)");
    press("lp");
    assertThat(browser.getCurrentUrl()).endsWith("#step=3&link=1");
    assertThat(texts("#details .flying"))
        .containsExactly(
            "token(id=2), sent at 1, in flight at the end", "token(id=1), sent at 3, arrives at 4");
    assertThat(overlaps("#network .label text", "#network .message, #network .label text"))
        .isEqualTo("0 of 4");
    browser.navigate().refresh();
    assertThat(all("#details .flying")).hasSize(2);
    press("pp");
    assertThat(text("position"))
        .as("step 1 comes before, but is no cause")
        .isEqualTo("step 2 of 4");
    new Actions(browser).click(all("#lanes .dot").get(0)).perform();
    assertThat(text("position")).isEqualTo("step 1 of 4");
    all("#cause a").get(0).click();
    assertThat(text("position")).isEqualTo("step 4 of 4");
  }

  @Test
  void namesAnEarlyTimerAndKeepsLabelsOffArrowheads() {
    show("run bully --topology complete:3 --timeouts early");
    assertThat(text("cause"))
        .contains("Step 5: timer answer fires early at id 5, before answer from id 8");
    press("g5\n");
    assertThat(text("position")).startsWith("step 5 of");
    assertThat(overlaps("#network .message", "#network .message, #network .label text"))
        .isEqualTo("0 of 4");
    press("p");
    assertThat(text("headline")).isEqualTo("node 0 (id 5) starts");
  }

  @Test
  void blamesDamageFromBeforeTheRunAndNoHealthyNode() {
    show("check chang-roberts --ids 1,2,3 --crashed 0");
    assertThat(text("cause")).isEqualTo("Cause: Before the run, node 0 (id 1) has crashed.");
    assertThat(all("#network .blamed, #diagram .key")).isEmpty();
    show("check chang-roberts --ids 1,2,3 --down 1");
    assertThat(text("cause")).contains("is down");
    assertThat(all("#network .link.down")).hasSize(1);
  }

  @Test
  void keepsMobileNodesApartAndMarksTheirFaults() {
    show("run manet --mobility 30 --changes 6");
    assertThat(overlaps("#network .body", "#network .body")).isEqualTo("0 of 30");
    assertThat(all("#network .link.down, #network .link.formed")).hasSize(6);
    all("#cause a").get(0).click();
    assertThat(texts("#rows .anomaly.current")).singleElement().asString().endsWith("fails");
  }

  @Test
  void aLargeRingIsLegibleInANarrowWindowAndZooms() {
    resize(640);
    show("run chang-roberts --topology ring:100");
    press("g300\n");
    assertThat(texts("#rows .current")).singleElement().asString().contains("token(id=");
    assertThat(all("#lanes .name")).hasSameSizeAs(all("#lanes .lane")).hasSizeGreaterThan(10);
    assertThat(
            browser.executeScript(
                """
        const all = (selector) => [...document.querySelectorAll(selector)];
        return [all(".node text").filter((id) => id.getAttribute("font-size") >= 9).length,
          all(".row, html").filter((box) => box.scrollWidth > box.clientWidth).length];
        """))
        .isEqualTo(List.of(100L, 0L));
    press("+++");
    assertThat(all("#network .id")).hasSizeBetween(5, 50);
    WebElement network = browser.findElement(By.id("network"));
    int before = all("#network .acting .body").get(0).getRect().getX();
    new Actions(browser).dragAndDropBy(network, 30, 0).perform();
    assertThat(all("#network .acting .body").get(0).getRect().getX())
        .isCloseTo(before + 30, within(1));
    press("0");
    assertThat(all("#network .node")).hasSize(100);
    String paper = all("body").get(0).getCssValue("background-color");
    press("t");
    assertThat(all("body").get(0).getCssValue("background-color")).isNotEqualTo(paper);
  }

  @Test
  void drawsOnlyTheRowsInViewOfALongTrace() {
    show("run lelann --topology ring:100");
    assertThat(text("position")).isEqualTo("step 10200 of 10200");
    press(Keys.PAGE_UP);
    assertThat(text("position")).isEqualTo("step 10175 of 10200");
    assertThat(all("#diagram .row")).hasSizeBetween(20, 100);
    assertThat(browser.executeScript("return document.querySelectorAll('*').length < 3000"))
        .isEqualTo(true);
  }

  @Test
  void namesStayText() throws IOException {
    String name = "</script><img src=x onerror=alert(1)>";
    Path network =
        Files.writeString(folder.resolve("net.csv"), "source,target\n" + name + ",<!--\n");
    show("check manet --losses 1 --topology", network);
    assertThat(all("img")).isEmpty();
    assertThat(browser.findElement(By.tagName("body")).getText()).contains(name);
  }
}
