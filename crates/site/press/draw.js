/** Composes the press kit's cards, posters, banner and avatar from the emblem, the axis icons and the games' art.
 * Given names, it draws only those. */

import { readFileSync, writeFileSync } from "node:fs";
import { launchChromium } from "../../../tests/site/chromium.js";
import { GAME_IDS } from "../assets/games/registry.js";
import { COLOURS } from "../assets/watch/pen.js";

const ASSETS = new URL("../assets/", import.meta.url);
const CREDIT = "PROVING GROUND — an idea by Bacem Bergaoui.";

/** Each axis's line, and the two games that stand for it on the posters, the hero card and the banner. */
const AXES = {
  smart: ["The better plan wins.", "heft", "span"],
  speed: ["The world will not wait.", "rush", "rally"],
  teamwork: ["Each knows only half.", "relay", "sluice"],
};
const FEATURED = Object.values(AXES).flatMap(([, ...games]) => games);

const read = (file) => readFileSync(new URL(file, ASSETS), "utf8").trim();

function place(file, x, y, width, height = width) {
  return read(file).replace(/xmlns="[^"]+"/, `x="${x}" y="${y}" width="${width}" height="${height}"`);
}

const art = (game, x, y, width) => place(`games/${game}/art.svg`, x, y, width, (width * 9) / 16);

const text = (words, x, y, size, fill = COLOURS.text, weight = 800) =>
  `<text x="${x}" y="${y}" font-size="${size}" font-weight="${weight}" fill="${fill}">${words}</text>`;

const wordmark = (x, y, size) =>
  place("press/emblem.svg", x, y, size) + text("PROVING GROUND", x + size * 1.3, y + size * 0.69, size * 0.52);

const credit = (x, y, words = CREDIT) => text(words, x, y, 20, COLOURS.dim, 500);

const slogan = (x, y, size) =>
  text("Coding agents compete.", x, y, size) + text("Physics is the judge.", x, y + size * 1.15, size, COLOURS.good);

const featured = (x, y, width, columns) =>
  FEATURED.map((game, index) =>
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
    featured(60, 412, 173, 6),
    credit(60, 578),
  ),
  ...Object.fromEntries(GAME_IDS.map((game) => [game, gameCard(game, read(`games/${game}/card.txt`).split("\n"))])),
};
const social = {
  banner: sheet(
    "PROVING GROUND",
    1500,
    500,
    wordmark(60, 60, 64),
    slogan(60, 240, 46),
    featured(744, 118, 228, 3),
    credit(60, 440),
  ),
  avatar: sheet("PROVING GROUND", 400, 400, place("press/emblem.svg", 44, 44, 312)),
};
const posters = Object.fromEntries(
  Object.entries(AXES).map(([axis, words]) => [`${axis}-poster`, poster(axis, words)]),
);

const save = (file, contents) => writeFileSync(new URL(`press/${file}`, ASSETS), contents);
const wanted = process.argv.slice(2);
const browser = await launchChromium();
const page = await browser.newPage();
for (const [name, { width, height, svg }] of Object.entries({ ...cards, ...social, ...posters })) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  save(`${name}.svg`, svg);
  // Link previews and social sites take no SVG.
  if (name in posters) continue;
  await page.setViewportSize({ width, height });
  await page.setContent(`<body style="margin: 0">${svg}</body>`);
  save(name in cards ? `${name}-og.png` : `${name}.png`, await page.screenshot());
}
await browser.close();
