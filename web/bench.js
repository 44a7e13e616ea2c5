// Plays the same ticks of web/dist in each mode that is named, and prints the search's ms a tick.
// benches/speed/browser.rs runs it.
"use strict";

const { chromium } = require("playwright-core");

const ROUNDS = 3;
const SETTLING_TICKS = 600;
/** The page's figure is the mean of this many ticks. */
const TIMED_TICKS = 60;
/** Software rendering shares the processor with the game, so the page is kept small. */
const VIEWPORT = { width: 360, height: 360 };
/** Nothing is sent there: every request is answered from web/dist. */
const ORIGIN = "http://127.0.0.1";

async function searchMs(browser, mode) {
  const page = await browser.newPage({ viewport: VIEWPORT });
  await page.route("**/*", (route) => {
    const name = new URL(route.request().url()).pathname;
    return route.fulfill({ path: `${__dirname}/dist${name}` });
  });
  const world = `level=field&mobs=100000&seek=${SETTLING_TICKS}&frames=${100 * TIMED_TICKS}`;
  await page.goto(`${ORIGIN}/index.html?${world}&mode=${mode}&mute`, { timeout: 0 });
  await page.locator("#cover").waitFor({ state: "hidden", timeout: 0 });

  let status;
  do {
    status = await page.evaluate(() => throng.status());
  } while (status.tick < SETTLING_TICKS + TIMED_TICKS);
  await page.close();
  return status.search_ms;
}

async function main(modes) {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  });
  const fastest = modes.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, mode] of modes.entries()) {
      fastest[index] = Math.min(fastest[index], await searchMs(browser, mode));
    }
  }
  await browser.close();
  console.log(fastest.join("\n"));
}

main(process.argv.slice(2));
