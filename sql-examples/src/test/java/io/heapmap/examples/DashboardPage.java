package io.heapmap.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** The dashboard in the Chromium that is on the PATH, on a laptop's screen. */
final class DashboardPage implements AutoCloseable {
    static final int HEIGHT = 768;
    private static final int WIDTH = 1366;

    private final ChromeDriver browser;
    private final String address;

    DashboardPage(String address, String password) throws Exception {
        this.address = address;
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", WIDTH, "height", HEIGHT, "deviceScaleFactor", 1, "mobile", false));
        browser.get(page("/login/"));
        element("#username").sendKeys("admin");
        element("#password").sendKeys(password, Keys.ENTER);
        Await.patiently("the login is accepted", () -> !browser.getCurrentUrl().contains("/login"));
    }

    /** Loads the page anew, with no filter. */
    void open() throws Exception {
        browser.get(address);
        element(".totals");
        element(".map .cell");
    }

    /** Gives a zip to the dialog on Superset's list of dashboards. */
    void importDashboard(Path zip) throws Exception {
        browser.get(page("/dashboard/list/"));
        element("[aria-label = import]").click();
        element("input[type = file]").sendKeys(zip.toString());
        click("//*[@role = 'dialog']//button[. = 'Import'][not(@disabled)]");
        element("a[href *= '/superset/dashboard/heapmap/']");
    }

    /** The policy by which Superset's pages may run scripts. */
    String securityPolicy() {
        return (String) browser.executeAsyncScript(
                "fetch(location.href).then(page => arguments[0](page.headers.get('Content-Security-Policy')))");
    }

    /** The tooltip of each element that the selector finds now. */
    List<String> titles(String selector) {
        return properties(selector, "title");
    }

    /** The text of each element that the selector finds now. */
    List<String> texts(String selector) {
        return properties(selector, "textContent");
    }

    private List<String> properties(String selector, String name) {
        List<?> found = (List<?>) browser.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(element => element[arguments[1]])",
                selector,
                name);
        return found.stream().map(String.class::cast).toList();
    }

    void awaitTexts(String selector, List<String> expected) throws Exception {
        Await.patiently(selector + " shows " + expected, () -> texts(selector).equals(expected));
    }

    WebElement element(String selector) throws Exception {
        Await.patiently("the page has " + selector, () -> !texts(selector).isEmpty());
        return browser.findElement(By.cssSelector(selector));
    }

    /** Clicks the middle of the link with such a tooltip, and so hits whatever is uppermost there. */
    void follow(String selector, String title) throws Exception {
        element(selector);
        follow(browser.findElements(By.cssSelector(selector)).stream()
                .filter(link -> link.getDomProperty("title").startsWith(title))
                .findFirst()
                .orElseThrow());
    }

    void follow(WebElement link) throws Exception {
        browser.executeScript("document.body.classList.add('left')");
        new Actions(browser).click(link).perform();
        Await.patiently("the link is followed", () -> texts("body.left").isEmpty());
        element(".totals");
    }

    private void click(String path) throws Exception {
        Await.patiently(
                "the page has " + path,
                () -> browser.findElements(By.xpath(path)).stream().anyMatch(WebElement::isDisplayed));
        browser.findElement(By.xpath(path)).click();
    }

    private String page(String path) {
        return address.replaceFirst("/superset/.*", path);
    }

    void showTab(String name) {
        browser.findElement(By.xpath("//*[@role = 'tab'][contains(., '%s')]".formatted(name)))
                .click();
    }

    void filter(String name, String value) throws Exception {
        By input = By.xpath("//h4[. = '%s']/following::input[1]".formatted(name));
        Await.patiently(
                "the filter is there", () -> !browser.findElements(input).isEmpty());
        Await.patiently("the filters have their lists", () -> texts(".loading").isEmpty());
        browser.findElement(input).sendKeys(value);
        // What was typed is offered first.
        String typed = browser.findElement(input).getDomProperty("value");
        Await.patiently(
                "the filter offers the value",
                () -> texts(".ant-select-item-option-active").contains(typed));
        browser.findElement(input).sendKeys(Keys.ENTER);
        browser.findElement(input).sendKeys(Keys.ESCAPE);
        element(".filter-apply-button:not([disabled])").click();
    }

    /** Runs a statement in SQL Lab's editor, with no schema chosen, and returns the cells of its result. */
    List<String> sqlLab(String sql) throws Exception {
        browser.get(page("/sqllab/?dbid=1&autorun=true&sql=")
                + URLEncoder.encode(sql, UTF_8).replace("+", "%20"));
        String cells = ".ant-tabs-tabpane-active .filterable-table-container .virtual-table-cell";
        element(cells);
        return texts(cells);
    }

    void savePicture(Path file) throws IOException {
        new Actions(browser).moveToLocation(130, 500).perform();
        Files.write(file, browser.getScreenshotAs(OutputType.BYTES));
    }

    @Override
    public void close() {
        browser.quit();
    }

    private static File onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(directory -> new File(directory, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(program + " must be on the PATH"));
    }

    int bottom(String selector) {
        Rectangle place = browser.findElement(By.cssSelector(selector)).getRect();
        return place.y + place.height;
    }
}
