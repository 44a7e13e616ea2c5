// Plays web/dist in headless Chromium. scripts/test-web runs it.
// Nothing waits for a fixed time: on a busy machine without a GPU, a frame may take seconds.
"use strict";

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { once } = require("node:events");
const { readFile } = require("node:fs/promises");
const { createServer } = require("node:http");
const { after, before, test } = require("node:test");
const { chromium } = require("playwright-core");

const PATIENCE_MS = 240_000;
const VIEWPORT = { width: 960, height: 540 };

// The plainest of servers: the game is in a subfolder, and no file has a type or a length.
const server = createServer(async (request, response) => {
  const [found, name] = request.url.match(/^\/class\/([\w.-]*)(\?|$)/) ?? [];
  const bytes = found && (await readFile(`${__dirname}/dist/${name || "index.html"}`).catch(() => {}));
  response.writeHead(bytes ? 200 : 404).end(bytes);
});
let browser;

before(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
    timeout: PATIENCE_MS,
  });
});

after(async () => {
  await browser?.close();
  server.close();
});

/** A test of the page at `address`. Anything that the page logs as an error fails it. */
function play(name, address, body) {
  test(name, { timeout: PATIENCE_MS }, async (context) => {
    const page = await browser.newPage({ viewport: VIEWPORT });
    context.after(() => page.close());
    page.setDefaultTimeout(PATIENCE_MS);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (line) => {
      // WebGL's errors arrive as warnings.
      if (line.type() === "error" || /INVALID_/.test(line.text())) errors.push(line.text());
    });
    await page.goto(`http://127.0.0.1:${server.address().port}/class/${address}`);
    await body(page, errors);
    assert.deepEqual(errors, []);
  });
}

/** After the next frame, which has seen every key and mouse move so far. */
const status = (page) => page.evaluate(() => throng.status());

async function until(page, holds) {
  for (;;) {
    const now = await status(page);
    if (holds(now)) return now;
  }
}

async function press(page, key) {
  await page.locator("#cover").waitFor({ state: "hidden" });
  await page.keyboard.press(key);
  return status(page);
}

/** Moves the mouse outwards from the middle, until it is over a mob or until it is not. */
async function seek(page, wanted) {
  for (let step = 0; step < 300; step++) {
    const [radius, angle] = [8 * Math.sqrt(step), 2.4 * step];
    const x = VIEWPORT.width * 0.4 + radius * Math.cos(angle);
    await page.mouse.move(x, VIEWPORT.height / 2 + radius * Math.sin(angle));
    const { hovered } = await status(page);
    if (Boolean(hovered) === wanted) return hovered;
  }
  assert.fail(`the mouse was ${wanted ? "never" : "always"} over a mob`);
}

play("both modes hover alike and play the native game", "?level=crowd&mobs=400&seed=3", async (page) => {
  const first = await until(page, ({ tick }) => tick >= 120);
  assert.deepEqual([first.level, first.mode, first.hovered], ["crowd", "optimized", null]);
  assert.ok((await press(page, "Space")).paused);
  // The camera glides on for a moment after a pause, unless it is dragged.
  await page.mouse.move(300, 300);
  await page.mouse.down({ button: "right" });
  await status(page);
  await page.mouse.move(320, 300);
  await status(page);
  await page.mouse.up({ button: "right" });

  const name = await seek(page, true);
  const flipped = await press(page, "Tab");
  assert.deepEqual([flipped.mode, flipped.hovered], ["naive", name]);
  await seek(page, false);

  await press(page, "Space");
  const { tick, digest } = await until(page, ({ tick }) => tick >= flipped.tick + 120);
  const run = ["run", "--level=crowd", "--mobs=400", "--seed=3", `--ticks=${tick}`, "--json"];
  assert.equal(digest, JSON.parse(execFileSync(process.env.THRONG, run)).digest);
});

play("a lesson steps forward and back", "?lesson=hover&mobs=200&utm_source=mail", async (page) => {
  const place = ({ lesson, step }) => `${lesson} ${step}`;
  assert.equal(place(await status(page)), "hover 1");
  assert.equal(place(await press(page, "PageDown")), "hover 2");
  assert.equal(place(await press(page, "PageUp")), "hover 1");
});

play("the game has the window and the keys, and saves by download", "?mode=tuned", async (page) => {
  assert.equal((await status(page)).mode, "tuned");
  await page.evaluate(() => {
    window.leaked = [];
    for (const type of ["keydown", "contextmenu"]) {
      addEventListener(type, (event) => event.defaultPrevented || leaked.push(event.code ?? type));
    }
  });
  for (const key of ["Tab", "F1", "Backspace", "Space", "PageUp", "KeyM"]) await press(page, key);
  await page.mouse.click(300, 300, { button: "right" });
  assert.deepEqual(await page.evaluate(() => leaked), ["KeyM"]);

  await page.setViewportSize({ width: 800, height: 600 });
  await page.waitForFunction(() => canvas.width === 800 && canvas.height === 600);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "F2")]);
  const png = await readFile(await download.path());
  assert.deepEqual(
    [download.suggestedFilename(), png.readUInt32BE(16), png.readUInt32BE(20)],
    ["throng-1.png", 800, 600],
  );
});

play("sound starts at the first click", "?mobs=0", async (page) => {
  await page.locator("#cover").waitFor({ state: "hidden" });
  // Playwright's calls count as the user's, so the browser's hold on sound is put back.
  await page.evaluate(() => audio_context.suspend());
  await page.mouse.click(300, 300);
  await page.waitForFunction(() => audio_context.state === "running");
  while (await page.evaluate(() => playbacks.length === 0)) await press(page, "KeyF");
});

play("a panic is shown on the page", "?mobs=0", async (page, errors) => {
  await status(page);
  // A frame that is begun inside another finds the window borrowed.
  await page.evaluate(() => void (performance.now = () => wasm_exports.frame()));
  await page.locator("#plain").waitFor();
  assert.match(await page.locator("#message").innerText(), /Throng panicked at .*\n.*borrowed/);
  // The panic's abort is an error too, so this page's are not held against it.
  page.removeAllListeners("pageerror");
  errors.length = 0;
});

for (const [address, message] of [
  ["?mobs=many", /invalid value 'many' for '--mobs/],
  ["?level=<b>medow", /no level is named "<b>medow"/],
  ["?levle=crypt", /--level/],
  ["?frames=1&state=a.html", /--state=a.html: a web page has no files/],
]) {
  play(`${address} is explained on the page`, address, async (page) => {
    await page.locator("#plain").waitFor();
    assert.match(await page.locator("#message").innerText(), message);
  });
}
