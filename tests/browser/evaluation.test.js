import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertFitsPhone, metrics, open, PHONE } from "./reports.js";

const MARKUP = "<img src=x onerror=alert(1)></script>";

/** Thirty infants, a third of them positive. The method misses two, and the control none. */
function twoClasses({ method = "cima", positive = "absent", source = "" }) {
  const rows = ["method,infant,label,score,site,age_days,grade,source"];
  for (let i = 0; i < 30; i++) {
    const sick = i % 3 === 0;
    const facts = `${i % 2 ? "north" : "south"},${60 + 2 * i},${"abcd"[i % 4]},${source}`;
    const start = `infant ${i},${sick ? positive : "present"}`;
    rows.push(`${method},${start},${(sick && i > 3 ? 0.6 : 0.1) + i / 100},${facts}`);
    rows.push(`control:age,${start},${sick ? 0.8 : 0.3},${facts}`);
  }
  return metrics(`${rows.join("\n")}\n`, ["--positive", positive, "--by", "grade"]);
}

const plain = twoClasses({});

test("the warning about a control comes before any figure", async (t) => {
  const page = await open(t, plain);
  const headings = await page.locator("h2").allInnerTexts();
  assert.equal(headings[0], "A control does as well as the method");
  assert.match(await page.innerText("#verdict"), /Age alone does as well as cima, or better/);
  const text = await page.innerText("body");
  assert.doesNotMatch(text, /simulated|NaN|null|diagnos|palsy/i);
  assert.equal(text.match(/research software/g).length, 1);
});

test("the tables and the plots show the same result", async (t) => {
  const page = await open(t, plain);
  const cells = await page.locator("#results tbody tr").first().locator("td").allInnerTexts();
  assert.match(cells[1], /^80\.0%\s+44\.4–97\.5$/);
  const counts = await page.locator("#predictor-1 .cross tbody td").allInnerTexts();
  assert.deepEqual(
    counts.map((cell) => Number.parseInt(cell, 10)),
    [8, 2, 0, 20],
  );

  const bars = page.locator("#predictor-1 .bar");
  assert.equal(await bars.count(), 30);
  const [lowest, highest] = [await bars.first().boundingBox(), await bars.last().boundingBox()];
  assert.match(await bars.last().textContent(), /^infant 27: 0\.870, labelled absent/);
  assert.ok(Math.abs(highest.y + highest.height - lowest.y) < 0.5, "bars start at the threshold");
  assert.ok(Math.abs(highest.height / lowest.height - 0.37 / 0.4) < 0.01);

  for (const chart of ["auc", "roc", "precision-recall", "calibration", "groups"]) {
    assert.ok(await page.locator(`[data-chart=${chart}] svg`).first().isVisible(), chart);
  }
  assert.match(await page.innerText("#predictor-1"), /By age.*By site.*Kruskal-Wallis.*within/s);
});

test("a control's plots are drawn when its card is opened", async (t) => {
  const page = await open(t, plain);
  await page.click("#predictor-2 summary");
  await page.waitForSelector("#predictor-2 .bar");
  assert.equal(await page.locator("#predictor-2 .bar").count(), 30);
});

test("a saved plot is a whole SVG that says it is simulated, and users' text stays text", async (t) => {
  const page = await open(t, twoClasses({ method: MARKUP, positive: "<b>&", source: "simulated" }));
  assert.equal(await page.locator("img, main b").count(), 0);
  assert.ok((await page.innerText("#results")).includes(MARKUP));

  const saving = page.waitForEvent("download");
  await page.click("[data-chart=roc] button");
  const download = await saving;
  assert.equal(download.suggestedFilename(), "roc.svg");
  const texts = await page.evaluate(
    (svg) => {
      const image = new DOMParser().parseFromString(svg, "image/svg+xml");
      return [...image.querySelectorAll("svg > text")].map((text) => text.textContent);
    },
    readFileSync(await download.path(), "utf8"),
  );
  for (const text of ["Simulated infants", "Sensitivity", "AUC 1.00", MARKUP]) {
    assert.ok(texts.includes(text), text);
  }
});

test("more than two classes get a curve each", async (t) => {
  const rows = ["method,infant,label,score,score_a,score_b,score_c"];
  for (let i = 0; i < 12; i++) {
    const scores = [0, 1, 2].map((label) => (label === (i === 0 ? 1 : i % 3) ? 0.6 : 0.2));
    rows.push(`m,${i},${"abc"[i % 3]},0.6,${scores}`);
  }
  const page = await open(t, metrics(`${rows.join("\n")}\n`, []));
  assert.match(await page.textContent("[data-chart=roc]"), /aAUC 0\.88bAUC 0\.94cAUC 1\.00/);
  assert.equal(await page.locator(".cross tbody td").count(), 9);
});

test("the page fits a phone", async (t) => {
  const page = await open(t, plain, { viewport: PHONE });
  await assertFitsPhone(page);
  const roc = page.locator("[data-chart=roc] svg");
  const drawnWidth = Number(await roc.getAttribute("width"));
  assert.ok(Math.abs((await roc.boundingBox()).width - drawnWidth) < 1, "its type is not shrunk");
});
