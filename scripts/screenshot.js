// Draws docs/session.svg from the real TUI of OpenCode 2, in the demo project and with a scripted model.
// Run it after scripts/test, which installs OpenCode and builds jumpseat.
import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { checkout, hosts } from "../tests/e2e/harness/hosts.js";
import { startModel } from "../tests/e2e/harness/model.js";
import { openTui } from "../tests/e2e/harness/tui.js";
import { World } from "../tests/e2e/harness/world.js";

const [COLUMNS, ROWS] = [125, 25];
const [CELL_WIDTH, CELL_HEIGHT] = [8.4, 18];
const [FOREGROUND, BACKGROUND] = ["#eee", "#0a0a0a"];

/** @returns {Promise<string>} The screen, with the terminal's colour codes. */
async function playSession() {
  const world = new World(hosts[0], await startModel());
  try {
    // In the home folder, so that the screen shows `~/shop`.
    fs.renameSync(world.project, world.path("~/shop"));
    world.project = world.cwd = world.env.JUMPSEAT_TRUST = world.path("~/shop");
    world.env.COLORTERM = "truecolor";
    world.copyFixture("demo");
    world.jumpseat("install");
    const tui = await openTui(world, [], { columns: COLUMNS, rows: ROWS });
    const answer = "The team's guard does not allow force pushes, so I have not pushed.";
    world.model.script = [world.calls.read("src/api/user.ts"), world.calls.shell("git push --force"), answer];
    await tui.submit("Check the user API, then force-push my branch.");
    await tui.shows(/have not pushed/);
    await closeGettingStarted(tui);
    await sleep(2000);
    return tui.screenInColour();
  } finally {
    await world.close();
  }
}

/** That box would hide the sidebar's lines. @param {Awaited<ReturnType<typeof openTui>>} tui */
async function closeGettingStarted(tui) {
  const lines = tui.screen().split("\n");
  const row = lines.findIndex((line) => line.includes("Getting started"));
  const place = `\u001b[<0;${lines[row].trimEnd().length};${row + 1}`;
  await tui.type(`${place}M${place}m`);
}

/** @param {{ fill: string, back: string, bold: boolean }} style @param {string} codes Such as `38;2;255;0;0`. */
function applyCodes(style, codes) {
  const numbers = codes.split(";").map(Number);
  while (numbers.length) {
    const code = numbers.shift();
    if (code === 0 || code === 39) style.fill = FOREGROUND;
    if (code === 0 || code === 49) style.back = BACKGROUND;
    if (code === 0 || code === 1 || code === 22) style.bold = code === 1;
    if (code === 38 || code === 48) style[code === 38 ? "fill" : "back"] = `rgb(${numbers.splice(0, 4).slice(1)})`;
  }
}

/** @param {string} screen @returns {string} */
function svgOf(screen) {
  const style = { fill: FOREGROUND, back: BACKGROUND, bold: false };
  const [backgrounds, texts] = [[], []];
  for (const [row, line] of screen.split("\n").entries()) {
    let column = 0;
    for (const piece of `\u001b[-1m${line}`.split("\u001b[").slice(1)) {
      const [, codes, text] = piece.match(/^([^m]*)m(.*)/);
      applyCodes(style, codes);
      const length = [...text].length;
      const [x, width] = [column, length].map((cells) => (cells * CELL_WIDTH).toFixed(1));
      const y = row * CELL_HEIGHT;
      column += length;
      if (length && style.back !== BACKGROUND)
        backgrounds.push(`<rect x="${x}" y="${y}" width="${width}" height="${CELL_HEIGHT}" fill="${style.back}"/>`);
      if (!text.trim()) continue;
      const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(" ", "\u00a0");
      const weight = style.bold ? ' font-weight="bold"' : "";
      texts.push(`<text x="${x}" y="${y + 14}" textLength="${width}" fill="${style.fill}"${weight}>${escaped}</text>`);
    }
  }
  const size = `viewBox="0 0 ${COLUMNS * CELL_WIDTH} ${ROWS * CELL_HEIGHT}"`;
  const font = 'font-family="Menlo, Consolas, DejaVu Sans Mono, monospace" font-size="14"';
  const start = `<svg xmlns="http://www.w3.org/2000/svg" ${size} ${font} shape-rendering="crispEdges">`;
  const page = `<rect width="100%" height="100%" fill="${BACKGROUND}"/>`;
  return [start, "<title>A session in OpenCode</title>", page, ...backgrounds, ...texts, "</svg>\n"].join("\n");
}

fs.writeFileSync(join(checkout, "docs/session.svg"), svgOf(await playSession()));
