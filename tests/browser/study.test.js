import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { assertFitsPhone, batch, open, PHONE } from "./reports.js";

const MARKUP = "</script><b>x";
const study = batch(
  {
    "whole.csv": { durationS: 20 },
    "gap.csv": { durationS: 30, gap: [10, 20] },
    "short.csv": { durationS: 5 },
  },
  [
    "file,infant,recording,age",
    "whole.csv,007,late,15",
    `gap.csv,007,${MARKUP} #1,10+2`,
    "short.csv,008,short,9",
    "gone.csv,009,gone,",
  ],
);

const listed = (page) => page.locator("#rows td:first-child").allInnerTexts();

test("the worst recordings come first, under the flow counts", async (t) => {
  const page = await open(t, study);
  assert.deepEqual(await listed(page), ["gone", "short", `${MARKUP} #1`, "late"]);
  assert.deepEqual(await page.locator("#flow strong").allInnerTexts(), ["4", "1", "1", "2"]);
  assert.match(await page.innerText("#flow .ok"), /of 1 infant$/);
  assert.equal(await page.locator("b").count(), 0);
  assert.doesNotMatch(await page.innerText("body"), /NaN|undefined|null/);
});

test("a finding is named as in the recording's report", async (t) => {
  const page = await open(t, study);
  const path = join(dirname(study.path), "recordings/short/report.html");
  const headings = await (await open(t, { path })).locator("#findings h4").allInnerTexts();
  assert.ok(headings.includes("Too little usable time"));
  const remarks = page.locator("#rows tr", { hasText: "008" }).locator(".remarks");
  assert.equal(await remarks.innerText(), headings.join(" · "));
});

test("headings sort, with unknown values last, and the filters narrow the list", async (t) => {
  const page = await open(t, study);
  const age = page.locator("#headings button", { hasText: /^Age$/ });
  await age.click();
  assert.deepEqual(await listed(page), ["short", `${MARKUP} #1`, "late", "gone"]);
  await age.click();
  assert.deepEqual(await listed(page), ["late", `${MARKUP} #1`, "short", "gone"]);
  await page.fill("#search", "008");
  assert.deepEqual(await listed(page), ["short"]);
  await page.selectOption("#status", "failed");
  assert.equal(await page.innerText("#shown"), "No recording matches");
});

test("every row is printed, whatever the filter", async (t) => {
  const page = await open(t, study);
  await page.fill("#search", "008");
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  assert.equal((await listed(page)).length, 4);
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  assert.deepEqual(await listed(page), ["short"]);
});

test("each link leads to its report, and a failed recording has none", async (t) => {
  const page = await open(t, study);
  const links = await page.locator("#rows a").evaluateAll((all) => all.map((a) => a.href));
  assert.equal(links.length, 3);
  for (const link of links) assert.match(readFileSync(new URL(link), "utf8"), /Movement report/);
});

test("an infant's recordings stand side by side, youngest first", async (t) => {
  const page = await open(t, study);
  const headings = () => page.locator("#side-by-side thead th").allInnerTexts();
  assert.deepEqual(await headings(), ["Infant 007", `${MARKUP} #1`, "late"]);
  const folder = join(dirname(study.path), "recordings/late");
  const { measures } = JSON.parse(readFileSync(join(folder, "result.json"), "utf8"));
  const row = page.locator("#side-by-side tr", { hasText: "Left wrist speed mean" });
  const shown = Number(await row.locator(".value").last().innerText());
  assert.ok(Math.abs(shown / measures.left_wrist_speed_mean - 1) < 0.006);
  await page.locator("#rows button", { hasText: "008" }).click();
  assert.deepEqual(await headings(), ["Infant 008", "short"]);
});

test("each measure is the table's, rounded once, and names its unit once", async (t) => {
  const page = await open(t, study);
  const folder = join(dirname(study.path), "recordings/late");
  const { measures } = JSON.parse(readFileSync(join(folder, "result.json"), "utf8"));
  const names = await page.locator("#measure option").evaluateAll((all) => all.map((o) => o.value));
  const cells = await page.locator("#side-by-side tbody td:last-child .value").allInnerTexts();
  const values = names.flatMap((name) => measures[name] ?? []);
  assert.ok(values.length > 50);
  assert.deepEqual(
    cells.slice(-values.length).map(Number),
    values.map((value) => Number(value.toPrecision(3))),
  );
  assert.doesNotMatch(await page.innerText("#side-by-side"), /hz\s*Hz|deg\s*degrees/);
});

test("a measure is plotted at each recording's age", async (t) => {
  const page = await open(t, study);
  await page.selectOption("#measure", "left_wrist_speed_mean");
  const dots = page.locator("#age-plot circle:has(title)");
  const tick = page.locator("#age-plot text[text-anchor=middle]", { hasText: /^14$/ });
  const next = page.locator("#age-plot text[text-anchor=middle]", { hasText: /^16$/ });
  const between = (Number(await tick.getAttribute("x")) + Number(await next.getAttribute("x"))) / 2;
  assert.equal(await dots.count(), 2);
  assert.ok(Math.abs((await dots.last().getAttribute("cx")) - between) < 0.1);
  await page.click("#every-measure summary");
  await page.locator("#small-plots .dots").first().waitFor({ state: "attached" });
});

test("4,000 recordings are listed a page at a time, and fit a phone", async (t) => {
  const many = readFileSync(study.path, "utf8").replace(
    /(?<=id="data">).*?(?=<\/script>)/,
    (text) => {
      const data = JSON.parse(text);
      const copy = (_, i) => ({ ...data.recordings[0], id: `r${i}`, infant: `i${i >> 1}` });
      return JSON.stringify({ ...data, recordings: Array.from({ length: 4000 }, copy) });
    },
  );
  const path = join(dirname(study.path), "many.html");
  writeFileSync(path, many);
  const page = await open(t, { path }, { viewport: PHONE });
  await page.click("#next");
  assert.equal(await page.innerText("#shown"), "26 to 50 of 4000");
  assert.equal((await listed(page))[0], "r25");
  await assertFitsPhone(page);
});
