import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import {
  assertClickSeeks,
  assertFitsPhone,
  assertNear,
  open,
  PHONE,
  simulatedStudy,
} from "./reports.js";

const DURATION_S = 20;
const hasModule = existsSync(join(process.env.KINFANT, "../../lib/kinfant/torch_module.so"));

describe("a network", { skip: !hasModule && "This build has no libtorch module." }, () => {
  const study = simulatedStudy(DURATION_S, 2);

  test("has discs and shades in proportion to its weights, which fit a phone", async (t) => {
    const report = study.analyzeAnother("faigcn --set epochs=20 --folds 0");
    const { joints } = report.result.predictions[0].attention;
    const page = await open(t, report, { viewport: PHONE });

    const discs = await page
      .locator(".joint-weights .disc")
      .evaluateAll((all) => all.map((d) => [d.dataset.joint, d.r.baseVal.value ** 2]));
    assert.deepEqual(discs.map(([name]) => name).sort(), Object.keys(joints).sort());
    const area = discs.reduce((sum, [, own]) => sum + own, 0);
    for (const [name, own] of discs) assertNear(own / area, joints[name].weight, 0.001);
    const xOf = async (name) => Number(await page.getAttribute(`.disc[data-joint=${name}]`, "cx"));
    assert.ok((await xOf("left_wrist")) > (await xOf("right_wrist")), "as in the player");

    const shades = await page
      .locator(".cell[data-joint=left_knee]")
      .evaluateAll((all) => all.map((cell) => Number(cell.style.getPropertyValue("--shade"))));
    const shade = shades.reduce((a, b) => a + b);
    assert.equal(shades.length, joints.left_knee.band_weights.length);
    joints.left_knee.band_weights.forEach((weight, band) => {
      assertNear(shades[band] / shade, weight, 0.001);
    });

    const text = await page.innerText(".attention");
    assert.match(text, /not what is wrong/);
    assert.doesNotMatch(text, /NaN|undefined/);
    assert.equal(await page.locator(".moment-weights, .lane.attending").count(), 0);
    await assertFitsPhone(page);
  });

  test("has attention over time that follows the player, and moves it", async (t) => {
    const report = study.analyzeAnother("transcp --set epochs=2 --folds 0");
    const { moments } = report.result.predictions[0].attention;
    const page = await open(t, report);
    const byWeight = moments.toSorted((a, b) => a.weight - b.weight);
    for (const { start_s, end_s, weight } of [byWeight[0], byWeight.at(-1)]) {
      await page.fill("#scrubber", String((start_s + end_s) / 2));
      const shown = Number.parseFloat(await page.innerText(".moment-weights .readout"));
      assertNear(shown, weight * moments.length, 0.06);
    }
    await assertClickSeeks(page.locator(".moment-weights .plot"), 0.25, DURATION_S);
    await assertClickSeeks(page.locator(".lane.attending .plot"), 0.75, DURATION_S);
  });

  test("is evaluated with each fold's curve and map, and with noise", async (t) => {
    const report = study.evaluate("faigcn --set epochs=4 --folds 3");
    const { training, robustness } = report.result.details.faigcn;
    const page = await open(t, report, { viewport: PHONE });

    const key = await page.textContent("[data-chart=loss] svg");
    for (const { fold, curve } of training) {
      const [, shown] = key.match(new RegExp(`Fold ${fold}ends at ([\\d.]+)`));
      assertNear(Number(shown), curve.loss.at(-1), 0.0055); // The page holds rounded losses.
    }
    const heldOut = await page.locator("[data-chart=feature-maps] .held-out").allTextContents();
    assert.equal(new Set(heldOut).size, 6, "every infant is held out once");
    assert.equal(await page.locator("[data-chart=feature-maps] .learned-from").count(), 12);

    assert.ok(await page.locator("[data-chart=noise] svg").isVisible());
    const rows = page.locator("table", { hasText: "Infants scored" }).locator("tbody tr");
    assert.deepEqual(
      await rows.locator("td:nth-of-type(3)").allInnerTexts(),
      robustness.map(({ infants_scored }) => `${infants_scored} of 6`),
    );
    await assertFitsPhone(page);
  });
});
