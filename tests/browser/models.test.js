import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertClickSeeks,
  assertFitsPhone,
  assertNear,
  open,
  PHONE,
  simulatedStudy,
} from "./reports.js";

const DURATION_S = 20;
const scored = simulatedStudy(DURATION_S, 0.3).analyzeAnother("pose-lbp");
const [prediction] = scored.result.predictions;

test("the window scores follow the player, and move it", async (t) => {
  const page = await open(t, scored);
  for (const { start_s, end_s, score } of [prediction.windows[5], prediction.windows[20]]) {
    await page.fill("#scrubber", String((start_s + end_s) / 2));
    assertNear(Number(await page.innerText(".window-scores .readout")), score, 0.006);
  }
  await assertClickSeeks(page.locator(".window-scores .plot"), 0.25, DURATION_S);
  await assertClickSeeks(page.locator(".lane.scored .plot"), 0.75, DURATION_S);
});

test("a score is no probability, fits a phone, and is printed with its card", async (t) => {
  const page = await open(t, scored, { viewport: PHONE });
  const text = await page.innerText("#model-1");
  assertNear(Number(await page.innerText(".score")), prediction.score, 0.006);
  assert.match(text, /trained on simulated infants/);
  assert.doesNotMatch(text, /probab|diagnos|risk|NaN|undefined/i);
  assert.match(await page.innerText(".lane.scored"), /simulated/);
  await assertFitsPhone(page);

  await page.emulateMedia({ media: "print" });
  assert.match(await page.innerText("#model-1"), /Cross-validation\s+AUC/);
});
