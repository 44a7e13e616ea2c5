// Plays web/dist in headless Chromium. scripts/test-web runs it.
// Nothing waits for a fixed time: on a busy machine without a GPU, a frame may take seconds.
"use strict";

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { once } = require("node:events");
const { readFile, readdir } = require("node:fs/promises");
const { createServer } = require("node:http");
const { after, before, test } = require("node:test");
const { gzipSync } = require("node:zlib");
const { chromium } = require("playwright-core");

const PATIENCE_MS = 240_000;
const VIEWPORT = { width: 960, height: 540 };
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const MOST_BYTES = 3_000_000;

/** While it is a promise, the server keeps back the second half of the game. */
let delay = null;

// The plainest of servers: the game is in a subfolder, and no file has a type or a length.
const server = createServer(async (request, response) => {
  const [found, name] = request.url.match(/^\/class\/([\w.-]*)(\?|$)/) ?? [];
  const bytes = found && (await readFile(`${__dirname}/dist/${name || "index.html"}`).catch(() => {}));
  if (!bytes) return response.writeHead(404).end();
  const half = Math.ceil(bytes.length / 2);
  response.write(bytes.subarray(0, half));
  if (name === "throng.wasm") await delay;
  response.end(bytes.subarray(half));
});
const folder = () => `http://127.0.0.1:${server.address().port}/class/`;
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

/**
 * A test of the page at `address`. Anything that the page logs as an error fails it.
 * `device` has Playwright's options for the page, and `prepare` gets the page before it loads.
 */
function play(name, address, body, { device, prepare } = {}) {
  test(name, { timeout: PATIENCE_MS }, async (context) => {
    const page = await browser.newPage({ viewport: VIEWPORT, ...device });
    context.after(() => page.close());
    page.setDefaultTimeout(PATIENCE_MS);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (line) => {
      // WebGL's errors arrive as warnings.
      if (line.type() === "error" || /INVALID_/.test(line.text())) errors.push(line.text());
    });
    await prepare?.(page);
    await page.goto(folder() + address);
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

/** Where the topmost control of this name is, once it is on the screen. */
async function find(page, name) {
  const { texts } = await until(page, ({ texts }) => texts.some(({ text }) => text === name));
  return texts.findLast(({ text }) => text === name);
}

async function click(page, name) {
  await find(page, name);
  // A panel takes a frame or two to find its place.
  await status(page);
  const { x, y } = await find(page, name);
  await page.mouse.move(x, y);
  await status(page);
  await page.mouse.click(x, y);
  await status(page);
  return status(page);
}

/** What the page says in place of the game. All of it must be inside the window. */
async function ending(page) {
  await page.locator("#progress[hidden]").waitFor({ state: "attached" });
  const { x, width } = await page.locator("#message").boundingBox();
  assert.ok(x >= 0 && x + width <= page.viewportSize().width);
  return page.locator("#message").innerText();
}

const shows = ({ texts }, words) => texts.some(({ text }) => text.includes(words));
const query = (page) => page.evaluate(() => location.search);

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

test("the whole page is a small download", async (context) => {
  let bytes = 0;
  for (const name of await readdir(`${__dirname}/dist`)) {
    bytes += gzipSync(await readFile(`${__dirname}/dist/${name}`)).length;
  }
  context.diagnostic(`${bytes} bytes with gzip`);
  assert.ok(bytes < MOST_BYTES, `${bytes} bytes`);
});

let releaseGame;
play("the page shows how much has loaded", "?mobs=0", async (page) => {
  await page.getByText("Loading… 50%").waitFor();
  assert.equal(await page.locator("#progress").evaluate((bar) => bar.position.toFixed(2)), "0.50");
  releaseGame();
  await page.locator("#cover").waitFor({ state: "hidden" });
}, { prepare: () => void (delay = new Promise((resolve) => (releaseGame = resolve))) });

play("a key of the game dismisses the welcome card", "", async (page) => {
  await find(page, "The horde, or bounties.");
  await press(page, "Space");
  assert.ok(!shows(await status(page), "The horde, or bounties."));
});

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

play("mobs keep apart as they do in the native game", "?level=steppe&mobs=3000&mode=tuned", async (page) => {
  const { tick, digest } = await until(page, ({ tick }) => tick >= 120);
  const run = ["run", "--level=steppe", "--mobs=3000", `--ticks=${tick}`, "--json"];
  assert.equal(digest, JSON.parse(execFileSync(process.env.THRONG, run)).digest);
});

play("a reload keeps the lesson's step", "?lesson=hover&mobs=200&mute=1", async (page) => {
  const place = ({ lesson, step, mode }) => `${lesson} ${step} ${mode}`;
  const first = await status(page);
  assert.deepEqual([first.lesson, first.step], ["hover", 1]);
  assert.ok(!shows(first, "Hunt for bounties."));
  await press(page, "PageDown");
  await press(page, "PageDown");
  assert.equal((await press(page, "PageUp")).step, 2);
  assert.equal(await query(page), "?lesson=hover&step=2&mobs=200&mute=1");

  const flipped = await press(page, "Tab");
  assert.notEqual(flipped.mode, first.mode);
  await page.reload();
  assert.equal(place(await status(page)), place(flipped));

  assert.equal((await click(page, "Leave")).lesson, null);
  assert.doesNotMatch(await query(page), /lesson|step/);
});

play("every lesson's claims hold in this build", "?level=groups", async (page) => {
  await status(page);
  const faults = JSON.parse(await page.evaluate(() => consume_js_object(wasm_exports.throng_check_lessons())));
  const files = await readdir(`${__dirname}/../lessons`);
  assert.deepEqual(faults, Object.fromEntries(files.map((file) => [file.replace(".ron", ""), null])));
});

play("the scale lesson knows that a page has one thread", "?lesson=scale&step=14&mobs=100", async (page) => {
  await until(page, (now) => shows(now, "the game has only one thread"));
});

const CLIPBOARD = { device: { permissions: ["clipboard-read", "clipboard-write"] } };

async function copyLink(page) {
  await click(page, "Copy link");
  await until(page, ({ messages }) => messages.includes("Copied a link to this scene."));
  return page.evaluate(() => navigator.clipboard.readText());
}

play("a copied link opens the same scene", "?level=crypt&mobs=90&seed=3&scope=player&si=1", async (page) => {
  await press(page, "Tab");
  await click(page, "Menu");
  const link = await copyLink(page);
  assert.equal(link, `${folder()}?level=crypt&mobs=90&seed=3&scope=player&mode=naive`);
  await page.goto(link);
  const { tick, digest, mode } = await status(page);
  const run = ["run", "--level=crypt", "--mobs=90", "--seed=3", "--scope=player", `--ticks=${tick}`];
  assert.equal(digest, JSON.parse(execFileSync(process.env.THRONG, [...run, "--json"])).digest);
  assert.equal(mode, "naive");

  // The scene has no card over it, and its mob count is no limit for a lesson.
  assert.ok(!shows(await status(page), "Look around"));
  await press(page, "PageDown");
  assert.equal(await query(page), "?lesson=search&step=1");
}, CLIPBOARD);

play("a lesson's link has its step", "?lesson=hover", async (page) => {
  await press(page, "PageDown");
  assert.equal(await copyLink(page), `${folder()}?lesson=hover&step=2`);
}, CLIPBOARD);

play("without a clipboard, the link is shown", "?lesson=hover", async (page) => {
  const shown = new Promise((resolve) =>
    page.once("dialog", (dialog) => dialog.dismiss().then(() => resolve(dialog.defaultValue()))));
  await click(page, "Copy link");
  assert.equal(await shown, `${folder()}?lesson=hover&step=1`);
  assert.deepEqual((await status(page)).messages, []);
}, { prepare: (page) => page.addInitScript(() => delete Navigator.prototype.clipboard) });

for (const [address, muted, messages] of [
  ["?mobs=0&mute=1&msclkid=abc&utm_source=mail", true, /^$/],
  ["?mobs=0&mute=0&levle=crypt", false, /^The link's parameter "levle" .* did you mean "level"\?$/],
  ["?lesson=hover&level=crypt&mode=tuned", false, /^The lesson overrides your choice of: level, mode/],
]) {
  play(`${address} plays`, address, async (page) => {
    // Asked before the first frame, because a message goes away by itself.
    const first = await page.evaluate(() => firstStatus);
    assert.equal(first.muted, muted);
    assert.match(first.messages.join("\n"), messages);
  }, {
    prepare: (page) => page.addInitScript(() =>
      addEventListener("DOMContentLoaded", () => (window.firstStatus = throng.status()))),
  });
}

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
  await page.mouse.click(300, 100);
  await page.waitForFunction(() => audio_context.state === "running");
  while (await page.evaluate(() => playbacks.length === 0)) await press(page, "KeyF");
});

play("on a phone the game has the screen, and sound starts when a finger lifts", "?mobs=0", async (page) => {
  await page.locator("#cover").waitFor({ state: "hidden" });
  assert.deepEqual(await page.locator("canvas").boundingBox(), { x: 0, y: 0, ...PHONE.viewport });
  assert.equal(await page.evaluate(() => getComputedStyle(canvas).touchAction), "none");

  const browserInput = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) => browserInput.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", [{ x: 180, y: 100 }]);
  // A real browser still holds the sound back at this moment.
  await page.evaluate(() => audio_context.suspend());
  await touch("touchEnd", []);
  await page.waitForFunction(() => audio_context.state === "running");
}, { device: PHONE });

play("ten notches scroll the source view by about a screen", "?level=groups", async (page) => {
  await press(page, "KeyN");
  await click(page, "code");
  const longest = ({ texts }) => texts.reduce((a, b) => (b.text.length > a.text.length ? b : a));
  const before = longest(await status(page));
  await page.mouse.move(before.x, VIEWPORT.height / 2);
  await status(page);
  for (let notch = 0; notch < 10; notch++) await page.mouse.wheel(0, 100);
  // egui spreads a scroll over a few frames.
  const moved = (now) => before.y - longest(now).y;
  await until(page, (now) => moved(now) > 0.7 * VIEWPORT.height);
  for (let frame = 0; frame < 10; frame++) await status(page);
  assert.ok(moved(await status(page)) < VIEWPORT.height);
});

play("keys go by their place, and get the names that they type", "?level=groups", async (page) => {
  await status(page);
  const browserInput = await page.context().newCDPSession(page);
  // A French keyboard. Its Ctrl+A is in the place of the US keyboard's Ctrl+Q.
  const CTRL = 2;
  for (const [code, key, modifiers] of [["KeyQ", "a", CTRL], ["KeyW", "z"], ["KeyA", "q"], ["KeyM", ","]]) {
    for (const type of ["keyDown", "keyUp"]) {
      await browserInput.send("Input.dispatchKeyEvent", { type, code, key, modifiers, text: key });
    }
  }
  assert.ok((await press(page, "Slash")).muted);
  await find(page, "ZQSD, arrows");
}, { prepare: (page) => page.addInitScript(() => delete Navigator.prototype.keyboard) });

play("the canvas and hover follow a new pixel ratio and a turn", "?level=crowd&mobs=400", async (page) => {
  await until(page, ({ tick }) => tick >= 30);
  const { digest } = await press(page, "Space");
  const screen = await page.context().newCDPSession(page);
  for (const [width, height, deviceScaleFactor] of [[960, 540, 1.5], [540, 960, 1]]) {
    const metrics = { width, height, deviceScaleFactor, mobile: false };
    await screen.send("Emulation.setDeviceMetricsOverride", metrics);
    await page.waitForFunction((pixels) => canvas.width === pixels, width * deviceScaleFactor);
    await status(page);
    const name = await seek(page, true);
    // The name is written just above the mouse.
    const [label, mouse] = [await find(page, name), await page.evaluate(() => window.mouse)];
    assert.ok(Math.hypot(label.x - mouse.x, label.y - mouse.y) < 90, JSON.stringify([label, mouse]));
    assert.equal((await status(page)).digest, digest);
  }
}, { prepare: (page) => page.addInitScript(() => addEventListener("mousemove", ({ x, y }) => (window.mouse = { x, y }))) });

const BUNDLE = `${__dirname}/../tests/fixtures/v2/bundle.zip`;

async function drop(page, name, contents) {
  await page.locator("#cover").waitFor({ state: "hidden" });
  await page.evaluate(([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    canvas.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, [name, [...Buffer.from(contents)]]);
}

play("a reload asks first, and the best score and the settings outlast it", "?mobs=0", async (page) => {
  const run = `Level(player: (1, 0), map: ["..."], hostile: [("player", "straw")],
    species: {"doll": (faction: "straw", health: 1, damage: 0, speed: 0)},
    waves: [(name: "Only", seconds: 2, spawners: [(species: "doll", at: (2, 0), count: 3)])])`;
  await drop(page, "run.ron", run);
  await find(page, "Your first record!");
  await press(page, "Enter");
  await find(page, "Wave 1 of 1");
  await press(page, "KeyM");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await until(page, ({ calm }) => calm);
  const asked = new Promise((resolve) =>
    page.once("dialog", (dialog) => dialog.accept().then(() => resolve(dialog.type()))));
  await page.reload();
  assert.equal(await asked, "beforeunload");
  await drop(page, "run.ron", run.replace("Only", "Changed"));
  await find(page, "Best so far: 3");
  assert.ok((await status(page)).muted);
});

/** Pauses and downloads the game. The native game must play that file to the same digest. */
async function downloadGame(page) {
  if (!(await status(page)).paused) await press(page, "Space");
  await click(page, "Menu");
  const [download, { digest }] =
    await Promise.all([page.waitForEvent("download"), click(page, "Download this game")]);
  const file = `${await download.path()}-${download.suggestedFilename()}`;
  await download.saveAs(file);
  execFileSync(process.env.THRONG, ["check", file]);
  assert.equal(JSON.parse(execFileSync(process.env.THRONG, ["run", "--json", "--replay", file])).digest, digest);
  return download.suggestedFilename();
}

play("a picked bundle plays the native game, and downloads as a bundle", "?mobs=0", async (page) => {
  await click(page, "Menu");
  const [picker] = await Promise.all([page.waitForEvent("filechooser"), click(page, "Open a file")]);
  await picker.setFiles(BUNDLE);
  const { tick, digest, messages } = await until(page, ({ level, tick }) => level === "yard" && tick >= 200);
  assert.doesNotMatch(messages.join(), /differs/);
  const run = ["run", "--json", "--replay", BUNDLE, `--ticks=${tick}`];
  assert.equal(digest, JSON.parse(execFileSync(process.env.THRONG, run)).digest);
  assert.equal(await downloadGame(page), "throng-game-1.zip");
});

play("a dropped file opens, and a bad one is only a message", "?level=groups", async (page) => {
  await drop(page, "bad.zip", "no zip");
  const { level } = await until(page, ({ messages }) => messages.join().includes("bad.zip: this is not"));
  assert.equal(level, "groups");
  await drop(page, "étang.ron", `Level(map: ["...."], player: (0, 0))`);
  await until(page, ({ level, tick }) => level === "étang" && tick > 5);
  // The game still has its own version of a file that is given again.
  await drop(page, "étang.ron", "Level(");
  await until(page, ({ messages }) => messages.join().includes("étang.ron:1"));
  assert.equal(await downloadGame(page), "throng-game-1.zip");
  await drop(page, "tour.ron", `Replay(level: "crypt", commands: [(2, Walk(9, 9))], ticks: 30)`);
  await until(page, ({ level, tick }) => level === "crypt" && tick >= 30);
  assert.equal(await downloadGame(page), "throng-game-1.ron");
});

for (const [name, answer, message] of [
  ["throng.wasm", { body: "\0asm" }, /^Throng could not be loaded: .*cut short/],
  ["audio.js", { status: 404 }, /^Throng could not be loaded: audio.js is missing/],
  ["throng.js", { body: "const throng = (() => {" }, /^Throng could not be loaded: throng.js is/],
]) {
  play(`a broken download of ${name} is explained`, "", async (page, errors) => {
    assert.match(await ending(page), message);
    assert.ok(await page.getByText("Reload the page").isVisible());
    errors.length = 0;
  }, { prepare: (page) => page.route(`**/${name}`, (route) => route.fulfill(answer)) });
}

play("a browser without WebGL 2 is told so", "", async (page) => {
  assert.match(await ending(page), /^Throng needs WebGL 2/);
}, {
  device: PHONE,
  prepare: (page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null)),
});

play("a lost context is explained, and a reload goes on at the same step", "?lesson=hover", async (page) => {
  await press(page, "PageDown");
  await page.evaluate(() => gl.getExtension("WEBGL_lose_context").loseContext());
  assert.match(await ending(page), /the browser took its WebGL context away/);
  await Promise.all([page.waitForEvent("load"), page.getByText("Reload the page").click()]);
  assert.equal((await status(page)).step, 2);
}, { device: PHONE });

play("a panic is shown on the page", "?mobs=0", async (page, errors) => {
  await status(page);
  // A frame that is begun inside another finds the window borrowed.
  await page.evaluate(() => void (performance.now = () => wasm_exports.frame()));
  assert.match(await ending(page), /Throng panicked at .*\n.*borrowed/);
  // The panic's abort is an error too, so this page's are not held against it.
  page.removeAllListeners("pageerror");
  errors.length = 0;
});

for (const [address, message] of [
  ["?mobs=many", /^The link's parameter mobs=many is not valid/],
  ["?level=<b>medow", /^The link cannot be opened: no level is named "<b>medow"/],
  ["?mode=fast", /^The link cannot be opened: invalid mode "fast"/],
  ["?step=2", /^The link cannot be opened: a step is given, but no lesson/],
  ["?frames=1&state=a.html", /state=a.html is not valid: a web page has no files/],
]) {
  play(`${address} is explained on the page`, address, async (page) => {
    const text = await ending(page);
    assert.match(text, message);
    assert.doesNotMatch(text, /--/);
    assert.ok(await page.getByText("Play with the default settings").isVisible());
  }, { device: PHONE });
}

/** Fingers on a phone's screen. With `THRONG_SHOTS` set to a folder, `look` saves pictures there. */
async function touchScreen(page) {
  const session = await page.context().newCDPSession(page);
  async function send(type, ...points) {
    const touchPoints = points.map(({ x, y }, id) => ({ x, y, id }));
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    return status(page);
  }
  async function tap(name) {
    await find(page, name);
    await status(page);
    const { x, y } = await find(page, name);
    await page.touchscreen.tap(x, y);
    await status(page);
    return status(page);
  }
  async function look(name) {
    await status(page);
    if (process.env.THRONG_SHOTS) await page.screenshot({ path: `${process.env.THRONG_SHOTS}/${name}.png` });
  }
  await page.locator("#cover").waitFor({ state: "hidden" });
  return { send, tap, look };
}

const TALL_PHONE = { ...PHONE, viewport: { width: 390, height: 844 }, deviceScaleFactor: 1.5 };

play("fingers walk, read a name, zoom and flip the mode", "", async (page) => {
  const { send, tap, look } = await touchScreen(page);
  await look("welcome");
  await tap("Play");
  const start = await tap("Bounty hunt");
  await page.touchscreen.tap(195, 470);
  await until(page, ({ player }) => player[1] > start.player[1] + 1);
  let standing = await status(page);
  for (let before; String(before?.player) !== String(standing.player); ) {
    before = standing;
    standing = await until(page, ({ tick }) => tick > before.tick + 10);
  }

  const held = await send("touchStart", { x: 195, y: 280 });
  let now = await until(page, ({ tick }) => tick > held.tick + 60);
  for (let step = 0; !now.hovered; step++) {
    const [radius, angle] = [9 * Math.sqrt(step % 200), 2.4 * step];
    now = await send("touchMove", { x: 195 + radius * Math.cos(angle), y: 280 + radius * Math.sin(angle) });
  }
  await look("name");
  await send("touchEnd");

  await send("touchStart", { x: 170, y: 400 }, { x: 220, y: 400 });
  await send("touchMove", { x: 150, y: 400 }, { x: 240, y: 400 });
  const pinched = await send("touchEnd");
  assert.ok(pinched.zoom > start.zoom);
  const later = await until(page, ({ tick }) => tick > pinched.tick + 30);
  assert.deepEqual(later.player, standing.player, "only a tap walks");

  // The switch is above the bar, which has the same word. A tap that counted twice would flip back.
  const { x, y } = later.texts.find(({ text }) => text === "naive");
  await page.touchscreen.tap(x, y);
  const flipped = await until(page, ({ tick }) => tick > later.tick + 60);
  assert.equal(flipped.mode, "naive");
  await look("naive");
  await tap("Menu");
  await look("menu");
  await tap("Counters and overlays");
  await look("counters");

  await page.setViewportSize({ width: 844, height: 390 });
  await until(page, ({ texts }) => texts.some(({ text, x }) => text === "Close" && x > 700));
  await look("sideways");
  const turned = await tap("Close");
  assert.deepEqual([turned.mode, turned.player], ["naive", standing.player]);
  await tap("Menu");
  await tap("See the difference");
  await until(page, ({ texts }) => texts.some(({ text }) => text.endsWith("optimizations off")));
  await look("difference");
}, { device: TALL_PHONE });

play("a finger names a level with the browser's own field", "?level=groups", async (page) => {
  const { tap } = await touchScreen(page);
  page.once("dialog", (dialog) => dialog.accept("pond"));
  for (const name of ["Menu", "Tools and rules", "Save", "groups-1.ron"]) await tap(name);
  await find(page, "pond");
  const [download] = await Promise.all([page.waitForEvent("download"), tap("Save the file")]);
  assert.equal(download.suggestedFilename(), "pond.ron");
}, { device: TALL_PHONE });

play("fingers finish a lesson", "", async (page) => {
  const { tap, look } = await touchScreen(page);
  await tap("Lessons");
  await look("lessons");
  await tap("4   Sound pooling");
  for (let step = 1; step <= 8; step++) {
    const now = await until(page, ({ measuring }) => !measuring);
    assert.deepEqual([now.lesson, now.step], ["sound", step]);
    await look(`lesson-${step}`);
    await tap(step < 8 ? "Next" : "Leave");
  }
  assert.equal((await status(page)).lesson, null);
}, { device: TALL_PHONE });
