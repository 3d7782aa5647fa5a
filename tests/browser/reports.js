// Makes reports with the program under test, and opens them in Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const DESKTOP = { width: 1280, height: 900 };
export const PHONE = { width: 390, height: 844 };

const RATE_HZ = 30;
const folder = mkdtempSync(join(tmpdir(), "kinfant-browser-"));
const browser = await chromium.launch({ executablePath: process.env.KINFANT_CHROMIUM });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * A joint in trunk lengths, with the head up and the infant's left at +x. The left forearm waves
 * once in four seconds; all else is still.
 */
export function truePose(timeS) {
  const pose = { nose: [0, -1.4] };
  for (const [side, sign] of Object.entries({ left: 1, right: -1 })) {
    const forearmRad = -0.9 + (side === "left" ? 0.6 * Math.sin((Math.PI * timeS) / 2) : 0);
    const joints = {
      shoulder: [0.32, -1],
      elbow: [0.7, -0.8],
      wrist: [0.7 + 0.4 * Math.cos(forearmRad), -0.8 + 0.4 * Math.sin(forearmRad)],
      hip: [0.22, 0],
      knee: [0.5, 0.43],
      ankle: [0.3, 0.86],
    };
    for (const [name, [x, y]] of Object.entries(joints)) pose[`${side}_${name}`] = [sign * x, y];
  }
  return pose;
}

/** The six body parts of the flow tracker, likewise. The left arm is where the wrist would be. */
export function trueParts(timeS) {
  const pose = truePose(timeS);
  return {
    head: [0, -1.38],
    trunk: [0, -0.5],
    left_arm: pose.left_wrist,
    right_arm: pose.right_elbow,
    left_leg: pose.left_knee,
    right_leg: pose.right_knee,
  };
}

/**
 * The infant lies sideways in the picture, and is out of sight during `gap`. The right
 * ankle alone is out of sight during `ankleGap`.
 */
function poseFile({
  durationS,
  gap = [0, 0],
  ankleGap = [0, 0],
  source = "test",
  pose = truePose,
}) {
  const columns = Object.keys(pose(0)).map((name) => `${name}_x,${name}_y,${name}_confidence`);
  const rows = [`frame,time_s,${columns},source`];
  for (let frame = 0; frame < durationS * RATE_HZ; frame++) {
    const timeS = frame / RATE_HZ;
    const during = ([startS, endS]) => startS <= timeS && timeS < endS;
    const cells = Object.entries(pose(timeS)).map(([name, [x, y]]) => {
      const hidden = during(gap) || (name === "right_ankle" && during(ankleGap));
      return hidden ? ",," : `${(320 - 100 * y).toFixed(2)},${(240 + 100 * x).toFixed(2)},0.9`;
    });
    rows.push(`${frame},${timeS},${cells},"${source.replaceAll('"', '""')}"`);
  }
  return `${rows.join("\n")}\n`;
}

/** Analyses a recording, and returns the report's path and the content of result.json. */
export function analyze({ name = "infant.csv", ...recording }) {
  const output = mkdtempSync(join(folder, "analysis-"));
  writeFileSync(join(folder, name), poseFile(recording));
  execFileSync(process.env.KINFANT, ["analyze", join(folder, name), "-o", output, "--quiet"]);
  const result = JSON.parse(readFileSync(join(output, "result.json"), "utf8"));
  return { path: join(output, "report.html"), result };
}

/** Scores a table of predictions, and returns the report's path. */
export function metrics(table, options) {
  const output = mkdtempSync(join(folder, "metrics-"));
  const input = join(output, "predictions.csv");
  writeFileSync(input, table);
  execFileSync(process.env.KINFANT, ["metrics", input, "-o", output, "--quiet", ...options]);
  return { path: join(output, "report.html") };
}

/** Makes a study of recordings, given by file name, and returns its overview's path. */
export function batch(recordings, sheetLines) {
  const inputs = mkdtempSync(join(folder, "cohort-"));
  for (const [name, recording] of Object.entries(recordings)) {
    writeFileSync(join(inputs, name), poseFile(recording));
  }
  writeFileSync(join(inputs, "sheet.csv"), sheetLines.join("\n"));
  const { status, stderr } = spawnSync(process.env.KINFANT, ["batch", "sheet.csv", "-o", "study"], {
    cwd: inputs,
  });
  assert.ok(status === 0 || status === 3, stderr);
  return { path: join(inputs, "study/index.html") };
}

/**
 * A study of six simulated infants. Both its functions take the words that follow --method, and
 * return a report's path and the content of the JSON file beside it.
 */
export function simulatedStudy(durationS, effect) {
  const base = mkdtempSync(join(folder, "model-"));
  const run = (words) => execFileSync(process.env.KINFANT, `${words} -q`.split(" "), { cwd: base });
  const report = (words, name) => {
    const output = basename(mkdtempSync(join(base, "out-")));
    run(`${words} -o ${output}`);
    const result = JSON.parse(readFileSync(join(base, output, name), "utf8"));
    return { path: join(base, output, "report.html"), result };
  };
  run(`simulate -o cohort --infants 6 --seconds ${durationS} --effect ${effect}`);
  run(`simulate -o new --infants 1 --seconds ${durationS} --seed 2`);
  run("batch cohort/cohort.csv -o study");
  const learning = "study --target movement --positive fidgety-absent --method";
  return {
    analyzeAnother(method) {
      run(`train ${learning} ${method} -o model`);
      return report("analyze new/simulated-2-001.csv --model model", "result.json");
    },
    evaluate: (method) => report(`evaluate ${learning} ${method}`, "evaluation.json"),
  };
}

/** Runs commands in a new folder, and returns what gives the report at a path within it. */
export function runAll(...commands) {
  const base = mkdtempSync(join(folder, "commands-"));
  for (const words of commands)
    execFileSync(process.env.KINFANT, `${words} -q`.split(" "), { cwd: base });
  return (path) => ({ path: join(base, path) });
}

/** Opens every section that is folded away. */
export async function unfold(page) {
  for (const heading of await page.locator(".card > summary").all()) await heading.click();
  await page.evaluate(() => scrollTo(0, 0));
  return page;
}

/** Saves a figure as its button does, and returns the file's text. */
export async function savedSvg(figure) {
  const saving = figure.page().waitForEvent("download");
  await figure.getByRole("button", { name: "Save SVG" }).click();
  return readFileSync(await (await saving).path(), "utf8");
}

/** Opens a report for one test, which fails if the page asks for anything or logs anything. */
export async function open(test, report, options = {}) {
  const page = await browser.newPage({ viewport: DESKTOP, offline: true, ...options });
  const address = pathToFileURL(report.path).href;
  const trouble = [];
  page.on("request", (request) => request.url() === address || trouble.push(request.url()));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.stack));
  test.after(async () => {
    await page.close();
    assert.deepEqual(trouble, []);
  });
  await page.goto(address);
  return page;
}

export function assertNear(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
}

/** Nothing scrolls sideways, on a page that was opened at a phone's size. */
export async function assertFitsPhone(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
}

export async function scrubberTime(page) {
  return Number(await page.inputValue("#scrubber"));
}

/** Clicks a plot over time at a share of its width, which must move the player there. */
export async function assertClickSeeks(plot, share, durationS) {
  await plot.click({ position: { x: share * (await plot.boundingBox()).width, y: 5 } });
  assertNear(await scrubberTime(plot.page()), share * durationS, 0.15);
}
