/** Prints the figures of docs/site.md: first frame, weight, frame rate and traffic when live, and weight as a replay. */

import { setTimeout as sleep } from "node:timers/promises";
import { Arena, until } from "./arena.js";
import { launchChromium } from "./chromium.js";

const LOADS = 5;
const WATCH_SECONDS = 20;

function noteFirstFrame() {
  const note = () => {
    window.firstFrame ??= performance.now();
  };
  new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["data-tick"] });
}

/** Opens `url` with an empty cache, and counts every byte that comes in. */
async function open(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1360, height: 830 } });
  const traffic = { bytes: 0 };
  const protocol = await page.context().newCDPSession(page);
  await protocol.send("Network.enable");
  protocol.on("Network.loadingFinished", ({ encodedDataLength }) => {
    traffic.bytes += encodedDataLength;
  });
  protocol.on("Network.webSocketFrameReceived", ({ response }) => {
    traffic.bytes += response.payloadData.length;
  });
  await page.addInitScript(noteFirstFrame);
  await page.goto(url);
  const firstFrame = await (await page.waitForFunction(() => window.firstFrame)).jsonValue();
  return { page, traffic, firstFrame };
}

async function framesIn(seconds) {
  let frames = 0;
  for (const end = performance.now() + seconds * 1000; performance.now() < end; frames++) {
    await new Promise(requestAnimationFrame);
  }
  return frames;
}

async function measure(browser, url) {
  const times = [];
  while (times.length < LOADS) {
    const { page, firstFrame } = await open(browser, url);
    times.push(firstFrame);
    await page.close();
  }
  const { page, traffic } = await open(browser, url);
  await sleep(500);
  const weight = traffic.bytes;
  const frames = await page.evaluate(framesIn, WATCH_SECONDS);
  await page.close();
  return {
    "first frame, ms": Math.round(times.sort((a, b) => a - b)[LOADS >> 1]),
    "weight, KB": Math.round(weight / 1000),
    "frames/s": Math.round(frames / WATCH_SECONDS),
    "KB/s": Number(((traffic.bytes - weight) / 1000 / WATCH_SECONDS).toFixed(1)),
  };
}

/** A replay's page is whole once its report has come. */
async function weighReplay(browser, url) {
  const { page, traffic } = await open(browser, url);
  await page.locator(".report-seat").first().waitFor();
  await page.close();
  return { "replay, KB": Math.round(traffic.bytes / 1000) };
}

/** Takes `figuresOf` an exhibition of each game with this status, and of the home page while they are live. */
async function survey(browser, status, clockSpeed, figuresOf) {
  const arena = new Arena("--exhibitions", "1", "--clock-speed", clockSpeed);
  try {
    await arena.start();
    const figures = {};
    for (const { id } of (await arena.call("/api/games")).games) {
      const find = async () => (await arena.call(`/api/matches?status=${status}&game=${id}`)).matches[0];
      figures[id] = await figuresOf(browser, `${arena.url}/matches/${(await until("an exhibition", find)).id}`);
    }
    if (status === "live") figures.home = await figuresOf(browser, arena.url);
    console.table(figures);
  } finally {
    await arena.remove();
  }
}

const browser = await launchChromium();
try {
  await survey(browser, "live", "1", measure);
  await survey(browser, "finished", "8", weighReplay);
} finally {
  await browser.close();
}
