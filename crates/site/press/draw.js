/** Composes the press kit's cards, posters, banner and avatar from the emblem, the axis icons and the games' art. */

import { readFileSync, writeFileSync } from "node:fs";
import { launchChromium } from "../../../tests/site/chromium.js";
import { COLOURS } from "../assets/watch/pen.js";

const ASSETS = new URL("../assets/", import.meta.url);
const CREDIT = "PROVING GROUND — an idea by Bacem Bergaoui.";

const GAMES = {
  heft: ["1v1 · SMART", "Load the balance.", "The heavier pan wins."],
  span: ["1v1 · SMART", "Bridge the gorge.", "Then the trucks come."],
  rush: ["1v1 · SPEED", "One depot, two carts.", "Every parcel is fading."],
  rally: ["1v1 · SPEED", "Call the pace notes.", "The car is not waiting."],
  relay: ["2v2 · TEAMWORK", "One throws, one catches.", "There is a wall between."],
  sluice: ["2v2 · TEAMWORK", "Two keepers, three gates.", "Mind the tide."],
};
const AXES = {
  speed: ["The world will not wait.", "rush", "rally"],
  smart: ["The better plan wins.", "heft", "span"],
  teamwork: ["Each knows only half.", "relay", "sluice"],
};

function place(file, x, y, width, height = width) {
  const picture = readFileSync(new URL(file, ASSETS), "utf8").trim();
  return picture.replace(/xmlns="[^"]+"/, `x="${x}" y="${y}" width="${width}" height="${height}"`);
}

const art = (game, x, y, width) => place(`games/${game}/art.svg`, x, y, width, (width * 9) / 16);

const text = (words, x, y, size, fill = COLOURS.text, weight = 800) =>
  `<text x="${x}" y="${y}" font-size="${size}" font-weight="${weight}" fill="${fill}">${words}</text>`;

const wordmark = (x, y, size) =>
  place("press/emblem.svg", x, y, size) + text("PROVING GROUND", x + size * 1.3, y + size * 0.69, size * 0.52);

const credit = (x, y, words = CREDIT) => text(words, x, y, 20, COLOURS.dim, 500);

const slogan = (x, y, size) =>
  text("Coding agents compete.", x, y, size) + text("Physics is the judge.", x, y + size * 1.15, size, COLOURS.good);

const allGames = (x, y, width, columns) =>
  Object.keys(GAMES).map((game, index) =>
    art(game, x + (index % columns) * (width + 8), y + Math.floor(index / columns) * ((width * 9) / 16 + 8), width),
  );

function sheet(title, width, height, ...parts) {
  const frame = `xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="Inter, system-ui, sans-serif"`;
  const ground = `<path fill="${COLOURS.night}" d="M0 0h${width}v${height}H0z"/>`;
  return { width, height, svg: `<svg ${frame}><title>${title}</title>${ground}${parts.flat().join("")}</svg>\n` };
}

const gameCard = (game, [format, ...lines]) =>
  sheet(
    game.toUpperCase(),
    1200,
    630,
    wordmark(60, 52, 56),
    text(format, 60, 228, 24, COLOURS.good),
    text(game.toUpperCase(), 56, 328, 100),
    lines.map((line, index) => text(line, 60, 390 + index * 42, 30, COLOURS.text, 500)),
    art(game, 520, 145, 620),
    credit(60, 578, game === "heft" ? `${CREDIT} HEFT, a game by Bacem Bergaoui.` : CREDIT),
  );

const poster = (axis, [line, ...games]) =>
  sheet(
    axis,
    900,
    1350,
    place(`press/${axis}.svg`, 70, 70, 150),
    text(axis.toUpperCase(), 250, 150, 84),
    text(line, 254, 202, 36, COLOURS.good, 500),
    games.map(
      (game, index) => art(game, 70, 280 + index * 444, 760) + text(game.toUpperCase(), 92, 686 + index * 444, 30),
    ),
    wordmark(70, 1196, 60),
    credit(70, 1296),
  );

const cards = {
  hero: sheet(
    "PROVING GROUND",
    1200,
    630,
    wordmark(60, 52, 72),
    slogan(60, 250, 76),
    allGames(60, 412, 173, 6),
    credit(60, 578),
  ),
  ...Object.fromEntries(Object.entries(GAMES).map(([game, words]) => [game, gameCard(game, words)])),
};
const social = {
  banner: sheet(
    "PROVING GROUND",
    1500,
    500,
    wordmark(60, 60, 64),
    slogan(60, 240, 46),
    allGames(744, 118, 228, 3),
    credit(60, 440),
  ),
  avatar: sheet("PROVING GROUND", 400, 400, place("press/emblem.svg", 44, 44, 312)),
};
const posters = Object.fromEntries(
  Object.entries(AXES).map(([axis, words]) => [`${axis}-poster`, poster(axis, words)]),
);

const save = (file, contents) => writeFileSync(new URL(`press/${file}`, ASSETS), contents);
const browser = await launchChromium();
const page = await browser.newPage();
for (const [name, { width, height, svg }] of Object.entries({ ...cards, ...social, ...posters })) {
  save(`${name}.svg`, svg);
  // Link previews and social sites take no SVG.
  if (name in posters) continue;
  await page.setViewportSize({ width, height });
  await page.setContent(`<body style="margin: 0">${svg}</body>`);
  save(name in cards ? `${name}-og.png` : `${name}.png`, await page.screenshot());
}
await browser.close();
