// The pages of a study that has visits and no outcomes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertFitsPhone, open, PHONE, runAll, savedSvg, unfold } from "./reports.js";

const at = runAll(
  "simulate -o cohort --infants 30 --seconds 24 --ages 2,14,14+2 --trend 0.1",
  "simulate -o new --infants 1 --seconds 24 --seed 2",
  "batch cohort/cohort.csv -o study --keep-column movement",
  "reliability study -o reliability",
  "reference study -o all.reference --report charts",
  "analyze new/simulated-2-001.csv -o placed --age 14 --reference all.reference",
  "analyze new/simulated-2-001.csv -o between --age 8 --reference all.reference",
);

test("the study's page joins visits, shows groups and saves its plots", async (t) => {
  const page = await open(t, at("study/index.html"));
  await page.selectOption("#measure", "left_leg_speed_mean");
  assert.equal(await page.locator("#group-plot :is(svg, button):visible").count(), 0);
  await page.selectOption("#grouping", "movement");

  const byAge = await savedSvg(page.locator("#age-plot"));
  assert.equal(byAge.match(/<title>/g).length, 90);
  assert.equal(byAge.match(/stroke-width="0.4"/g).length, 30);
  assert.match(byAge, /Simulated infants.*movement: fidgety-absent/s);
  assert.equal((await savedSvg(page.locator("#group-plot"))).match(/15 infants/g).length, 2);
});

test("a change is marked over twelve weeks, and seldom over two days", async (t) => {
  const page = await open(t, at("study/index.html"));
  const marks = (column) => page.locator(`#side-by-side td:nth-child(${column}) .changed`).count();
  const [first, grown, retest] = [await marks(2), await marks(3), await marks(4)];
  assert.ok(first === 0 && grown >= 5 && retest <= 2, `${first}, ${grown}, ${retest}`);
});

test("the reliability report has the table's ICC and a plot for each kind", async (t) => {
  const page = await open(t, at("reliability/report.html"), { viewport: PHONE });
  const table = readFileSync(at("reliability/reliability.csv").path, "utf8");
  const icc = Number(table.match(/^left_leg_speed_mean,split_half,([^,]+)/m)[1]);
  assert.match(
    await page.innerText("[data-measure=left_leg_speed_mean]"),
    new RegExp(`30\\s+${icc.toFixed(2)}`),
  );
  await page.selectOption("#measure", "left_leg_speed_mean");
  for (const figure of await page.locator("figure").all()) {
    assert.equal((await savedSvg(figure)).match(/<circle/g).length, 30);
  }
  await page.selectOption("#measure", "quantity_of_motion_mean");
  assert.match(await page.innerText("#agreement"), /No plot of the retest/);
  await assertFitsPhone(page);
});

test("the charts stop between the ages that have infants", async (t) => {
  const page = await open(t, at("charts/report.html"), { viewport: PHONE });
  const chart = await savedSvg(page.locator("#centile-chart"));
  assert.equal(chart.match(/<circle/g).length, 90);
  assert.equal(chart.match(/stroke-width="2.5"/g).length, 3); // Two medians, and the key.
  await assertFitsPhone(await unfold(page));
});

test("a recording's report gives its centiles and how many to expect, or why not", async (t) => {
  const page = await unfold(await open(t, at("placed/report.html"), { viewport: PHONE }));
  assert.match(await page.innerText("#placement"), /About \d+ are to be expected by chance/);
  assert.equal(await page.locator("#summary .centile").count(), 8);
  assert.match(await savedSvg(page.locator("#centile-chart")), /This recording/);
  assert.doesNotMatch(await page.innerText("main"), /NaN|undefined|normal|diagnos|palsy|risk/i);
  await assertFitsPhone(page);

  const other = await open(t, at("between/report.html"));
  assert.match(await other.innerText("#placement"), /does not cover the age 8\+0/);
  assert.equal(await other.locator(".centile, #centiles").count(), 0);
});
