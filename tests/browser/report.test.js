import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import {
  analyze,
  assertClickSeeks,
  assertFitsPhone,
  assertNear,
  open,
  PHONE,
  scrubberTime,
  trueParts,
  truePose,
  unfold,
} from "./reports.js";

const waving = analyze({ durationS: 40, gap: [20, 25], ankleGap: [10, 14] });
const tooShort = analyze({ durationS: 8 });

async function centreX(locator) {
  const box = await locator.boundingBox();
  return box.x + box.width / 2;
}

async function assertWristAt(page, timeS) {
  const wrist = page.locator("[data-joint=left_wrist]");
  const [x, y] = truePose(timeS).left_wrist;
  assertNear(Number(await wrist.getAttribute("cx")), x, 0.02);
  assertNear(Number(await wrist.getAttribute("cy")), y, 0.02);
}

test("the verdict comes first, and the purpose is stated once", async (t) => {
  const page = await open(t, waving);
  const headings = await page.locator("h2").allInnerTexts();
  assert.equal(headings[0], "Assessable");
  assert.match(await page.innerText("#verdict"), /3\d(\.\d)? s usable of 40 s/);
  const text = await page.innerText("body");
  assert.equal(text.match(/research software/g).length, 1);
  assert.doesNotMatch(text, /simulated|NaN|undefined|normal|diagnos|palsy/i);
  assert.equal(await page.locator("img, video, image").count(), 0);
  const policy = await page.getAttribute("meta[http-equiv=Content-Security-Policy]", "content");
  assert.match(policy, /^default-src 'none'/);
});

test("the scrubber moves the skeleton, the cursors and the angles", async (t) => {
  const page = await unfold(await open(t, waving));
  for (const timeS of [1, 31]) {
    await page.fill("#scrubber", String(timeS));
    await assertWristAt(page, timeS);
    for (const section of ["#lanes", "#angles"]) {
      const plot = await page.locator(`${section} .plot`).first().boundingBox();
      const cursor = await centreX(page.locator(`${section} .cursor`).first());
      assertNear(cursor, plot.x + (plot.width * timeS) / 40, 1);
    }
  }
  // The upper arm points 27.8 degrees down, and the forearm 1.5 or 0.9 radians up.
  const elbow = page.locator("figure", { hasText: "Elbow" }).locator(".readout");
  assert.deepEqual(await elbow.allInnerTexts(), ["L 66°", "R 101°"]);
});

test("the infant's left limbs are under the label that says so", async (t) => {
  const page = await open(t, waving);
  const middle = await centreX(page.locator("#skeleton"));
  assert.ok((await centreX(page.getByText("Infant's left"))) > middle);
  assert.ok((await centreX(page.locator("[data-joint=left_wrist]"))) > middle);
  assert.ok((await centreX(page.getByText("Infant's right"))) < middle);
});

test("a click on the timeline or on a time moves the player", async (t) => {
  const page = await open(t, waving);
  await assertClickSeeks(page.locator(".lane .plot").nth(1), 0.825, 40);
  await assertWristAt(page, 33);

  await page.locator("#playback a.time").first().click();
  assertNear(await scrubberTime(page), waving.result.active_stretches[0].start_s, 0.02);
});

test("a stretch that was left out is marked and shows no pose", async (t) => {
  const page = await open(t, waving);
  assert.equal(await page.isVisible("#stage-note"), false);
  await page.fill("#scrubber", "22");
  assert.match(await page.innerText("#stage-note"), /^Left out · \w/);
  assert.equal(await page.locator("#skeleton circle:visible").count(), 0);
  const lane = await page.locator(".lane .plot").first().boundingBox();
  const gap = await centreX(page.locator(".lane .hatched").first());
  assertNear(gap, lane.x + (lane.width * 22.5) / 40, 3);
});

test("a limb that was not tracked does not pass for a still one", async (t) => {
  const page = await open(t, waving);
  await page.fill("#scrubber", "12");
  assert.match(await page.innerText("#stage-note"), /not drawn/);
  assert.equal(await page.isVisible("[data-joint=right_ankle]"), false);
  // The plots are 10,000 units wide, so 12 s of 40 is at 3,000.
  const greyed = await page.$$eval(".untracked", (areas) =>
    areas.map((area) => area.isPointInFill({ x: 3000, y: 5000 })),
  );
  assert.deepEqual(greyed, [false, false, false, true]);
});

test("the keyboard steps, jumps, plays and pauses", async (t) => {
  const page = await open(t, waving);
  await page.press("#scrubber", "ArrowRight");
  assertNear(await scrubberTime(page), 1 / 30, 0.001);
  await page.keyboard.press("Shift+ArrowRight");
  await page.click("#back");
  assertNear(await scrubberTime(page), 1, 0.001);

  await page.press("#scrubber", "Space");
  await page.getByText("Pause", { exact: true }).waitFor();
  await page.locator("#clock", { hasText: /^0:01\.[1-9]|^0:0[2-9]/ }).waitFor();
  await page.keyboard.press("Space");
  assert.equal(await page.innerText("#play"), "Play");
  await assertWristAt(page, await scrubberTime(page));
});

test("playing stops at the last frame", async (t) => {
  const page = await open(t, waving);
  await page.fill("#scrubber", "39");
  await page.selectOption("#speed", "4");
  await page.click("#play");
  await page.getByText("0:39.97").waitFor();
  assert.equal(await page.innerText("#play"), "Play");
});

test("zoomed angle plots follow the player", async (t) => {
  const page = await unfold(await open(t, waving));
  await page.selectOption("#zoom", "10");
  await page.fill("#scrubber", "33");
  const ticks = await page.locator("#angles figure").first().locator(".tick.x").allInnerTexts();
  assert.deepEqual([ticks[0], ticks.at(-1)], ["0:30", "0:40"]);
});

test("every measure of the result is on the page with its value", async (t) => {
  const page = await open(t, waving);
  const shown = await page.$$eval("#measures [data-measure]", (cells) =>
    Object.fromEntries(cells.map((cell) => [cell.dataset.measure, cell.textContent])),
  );
  assert.deepEqual(Object.keys(shown).sort(), Object.keys(waving.result.measures).sort());
  for (const [name, value] of Object.entries(waving.result.measures)) {
    if (value === null) {
      assert.equal(shown[name], "–");
    } else if (shown[name].endsWith("%")) {
      assertNear(Number.parseFloat(shown[name]), 100 * value, 0.51);
    } else {
      const lastDigit = 10 ** -(shown[name].split(".")[1]?.length ?? 0);
      assertNear(Number(shown[name].replace("−", "-")), value, 0.51 * lastDigit);
    }
  }
});

test("names stay text, and nothing scrolls sideways on a phone", async (t) => {
  const name = `<b id=x>"{{ 1 }}' &amp; <!--<script>${"w".repeat(100)}.csv`;
  const source = '</script><b id="x">';
  for (const durationS of [16, 2]) {
    const page = await open(t, analyze({ name, source, durationS }), { viewport: PHONE });
    assert.equal(await page.innerText("h1"), name);
    assert.ok((await page.title()).startsWith(name));
    assert.ok((await page.innerText("#provenance")).includes(source));
    assert.equal(await page.locator("#x").count(), 0);
    await assertFitsPhone(await unfold(page));
  }
});

test("it opens with a few sentences and measures, and folds the rest away", async (t) => {
  const page = await open(t, waving);
  const summary = await page.innerText("#summary");
  assert.match(summary, /the left arm moved faster than the right/);
  assert.match(summary, /no clear difference in speed between the two legs/);
  assert.match(summary, /Mean angle at the elbow.*\d+ to \d+/s);
  assert.equal(await page.locator("#measures table:visible, #angles .plot:visible").count(), 0);
  await unfold(page);
  assert.deepEqual(await page.locator("#sides .pair > span:has(.differ)").allTextContents(), [
    "Wristdiffer",
    "Elbowdiffer",
  ]);
});

test("a recording that is not assessable gets reasons and advice, and no measures", async (t) => {
  const page = await open(t, tooShort);
  assert.equal(await page.locator("h2").first().innerText(), "Not assessable");
  const findings = await page.innerText("#findings");
  assert.ok(findings.includes(tooShort.result.findings[0].message));
  assert.ok(await page.isVisible("#advice"));
  assert.equal(await page.locator("table, .plot, #skeleton").count(), 0);
});

test("a simulated infant is labelled above all else", async (t) => {
  const page = await open(t, analyze({ durationS: 16, source: "simulated" }));
  assert.match(await page.innerText("main"), /^Simulated infant/);
  assert.match(await page.title(), /^Simulated/);
});

test("without scripts the verdict and the measures are still there", async (t) => {
  const page = await open(t, waving, { javaScriptEnabled: false });
  assert.ok(await page.isVisible("#verdict"));
  assert.ok(await page.isVisible("#measures"));
  assert.equal(await page.isVisible("#playback"), false);
});

test("in print the controls go and the plots stay", async (t) => {
  const page = await unfold(await open(t, waving));
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator(":is(button, select, input):visible").count(), 0);
  assert.equal(await page.locator("figure .plot:visible").count(), 11);
});

test("an hour makes a small page that still shows the right pose", async (t) => {
  const hour = analyze({ durationS: 3600 });
  assert.ok(statSync(hour.path).size < 2e6);
  const page = await open(t, hour);
  assert.ok(await page.isVisible("#thinned"));
  await page.fill("#scrubber", "3001");
  await assertWristAt(page, 3001);
});

test("six body parts play as six dots, without angles or spectra", async (t) => {
  const page = await open(t, analyze({ durationS: 20, pose: trueParts }));
  await page.fill("#scrubber", "3");
  assert.equal(await page.locator("#skeleton circle:visible").count(), 6);
  const arm = page.locator("[data-joint=left_arm]");
  const [x, y] = trueParts(3).left_arm;
  assertNear(Number(await arm.getAttribute("cx")), x, 0.02);
  assertNear(Number(await arm.getAttribute("cy")), y, 0.02);
  assert.equal(await page.locator("#angles, #spectra").count(), 0);
});
