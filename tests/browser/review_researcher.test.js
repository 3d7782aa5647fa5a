// A cohort: its worst recordings, two raters and their consensus. The tests follow on one another.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  button,
  confirm,
  folder,
  follow,
  giveName,
  kinfant,
  openAs,
  press,
  printedPages,
  readTable,
  region,
  review,
  saveCategory,
  sees,
  skipRating,
  until,
  visit,
} from "./review.js";

const MARKUP = "<img src=x><b>&amp;";

kinfant("simulate -o cohort --infants 8 --seconds 20 --fps 15");
kinfant("simulate -o cohort/filmed --infants 1 --seconds 2 --video --size 400x320 --fps 15");
const poses = readTable("cohort/cohort.csv").map(
  ({ file }, i) => `${file},infant ${i + 1},r${i + 1},12+0`,
);
const sheet = [
  "file,infant,recording,age",
  ...poses,
  `filmed/simulated-1-001.mp4,${MARKUP},${MARKUP},12+0`,
  "gone.mp4,infant 10,lost,12+0",
];
writeFileSync(join(folder, "cohort/sheet.csv"), sheet.join("\n"));
kinfant("batch cohort/sheet.csv -o study");
const server = await review("study");
const keys = (await server.settled()).map(({ key }) => key);
const names = (page) => page.locator(".recordings tbody th").allInnerTexts();

test("the list puts the worst first, and one is pointed at, turned, trimmed and rerun", async (t) => {
  const page = await visit(t, server);
  await sees(page, "10 recordings of 10 infants");
  assert.deepEqual((await names(page)).slice(0, 2), ["lost", MARKUP]);
  await press(page, "Failed 1");
  assert.deepEqual(await names(page), ["lost"]);
  await press(page, "All 10");
  await page.getByLabel("Search").fill("INFANT 3");
  assert.deepEqual(await names(page), ["r3"]);
  await page.getByLabel("Search").fill("");
  await follow(page, "lost");
  await giveName(page, "Rui");
  await sees(page, "The analysis failed.");
  await press(page, "Next recording");

  const box = await page.locator("canvas").boundingBox();
  await press(page, "Adjust");
  await page.getByLabel("Rotation").selectOption("180");
  // Upside down, a point above and left of the middle is below and right of it in the video.
  const scale = Math.min(box.width / 400, box.height / 320);
  await page
    .locator("canvas")
    .click({ position: { x: box.width / 2 - 10 * scale, y: box.height / 2 - 5 * scale } });
  await page.getByLabel("Start", { exact: true }).fill("0:03");
  await press(page, "Analyse again");
  await sees(page, "The start must come before the end.");
  await page.getByLabel("Start", { exact: true }).fill("0:00.4");
  await page.getByLabel("End", { exact: true }).fill("1,6");
  await press(page, "Analyse again");
  await region(page, "Your rating").waitFor();
  await server.settled();
  const resultOf = () => readTable("study/recordings.csv")[8].folder;
  await until(resultOf);
  const { settings } = JSON.parse(
    readFileSync(join(folder, "study/recordings", resultOf(), "result.json")),
  ).provenance;
  assert.deepEqual([settings.rotate_deg, settings.start_s, settings.end_s], [180, 0.4, 1.6]);
  const [x, y] = settings.subject.split(",").map(Number);
  assert.ok(Math.hypot(x - 209.5, y - 164.5) < 2, settings.subject);
  await sees(region(page, "Recording quality"), "Trimmed");
});

test("two raters rate blind; the researcher reports kappa and records a consensus", async (t) => {
  const [anna, ben] = ["aaaacccc", "aaaccccc"].map((letters) =>
    [...letters].map((letter) => (letter === "a" ? "absent" : "continual")),
  );
  for (const [i, category] of anna.entries()) await server.rate(keys[i], "Anna", { category });
  for (const [i, category] of ben.entries())
    if (i !== 3) await server.rate(keys[i], "Ben", { category });

  const page = await visit(t, server);
  await press(page, "Enter your name");
  await giveName(page, "Ben");
  await page.getByLabel("Rating", { exact: true }).selectOption("Not rated by you");
  await until(async () => (await names(page)).length === 3);
  await follow(page, "r4");
  await sees(page, "Hidden from you for now: 1 other rating.");
  await saveCategory(page, "Continual");
  assert.doesNotMatch(await page.innerText("main"), /Anna/);

  await press(page, "Ben");
  await giveName(page, "Rui");
  await follow(page, "Agreement");
  await sees(page, "Left out: 8 recordings");
  await press(page, "Skip rating them all");
  await confirm(page, "Skip and reveal");
  // They agree on 7 of 8, and by chance would on (4 * 3 + 4 * 5) / 64, which is a half.
  await sees(region(page, "Anna and Ben"), "κ = 0.75");

  await follow(page, "Recordings");
  await page.getByLabel("Rating", { exact: true }).selectOption("Raters differ");
  assert.deepEqual(await names(page), ["r4"]);
  await follow(page, "r4");
  await page.locator("canvas").waitFor();
  await press(page, "Record a consensus");
  await page.getByRole("dialog").getByRole("radio", { name: "Absent" }).check();
  await confirm(page, "Save consensus");
  await sees(region(page, "Ratings"), "Consensus (Rui)");
  await until(() => readTable("study/recordings.csv")[3].consensus_rating === "absent");
  assert.deepEqual(
    readTable("study/recordings.csv")
      .slice(0, 8)
      .map((row) => row.rating_ben),
    ben,
  );
  kinfant("train study --target rating_anna --positive absent --method motion-centroid -o model");

  await follow(page, "Print");
  await sees(page.locator(".sheet"), "Consensus (Rui)");
  assert.equal(await printedPages(page), 1);
});

async function addMark(page, kind, from, to) {
  await press(page, "Add a mark");
  await page.getByLabel("Kind").selectOption(kind);
  await page.getByLabel("From", { exact: true }).fill(from);
  await page.getByLabel("To", { exact: true }).fill(to);
  await confirm(page, "Save mark");
}

test("two tabs lose nothing of each other's, and marks go to ELAN and back", async (t) => {
  const first = await openAs(t, server, "Cleo", keys[0]);
  const second = await first.context().newPage();
  // As a tab that sleeps in the background, it learns of no change.
  const work = await server.json("work");
  await second.route("**/api/work?*", (route) => route.fulfill({ json: work }));
  await second.goto(first.url());
  await giveName(second, "Cleo");
  await second.getByRole("radio", { name: "Sporadic" }).check();

  await addMark(first, "pacifier", "1", "2.5");
  await saveCategory(first, "Absent");
  await addMark(second, "fidgety", "0:10", "0:12");
  await press(second, "Save rating");
  await sees(second.getByRole("dialog"), "Fidgety: absent");
  await confirm(second, "Replace it with mine");
  await first.getByRole("radio", { name: "Sporadic", checked: true }).waitFor();
  const stored = () => server.json("recording", { recording: keys[0], rater: "Cleo" });
  const marks = [
    { kind: "pacifier", startS: 1, endS: 2.5 },
    { kind: "fidgety", startS: 10, endS: 12 },
  ];
  assert.deepEqual((await stored()).own.rating.marks, marks);
  assert.deepEqual(
    (await stored()).history.map(({ rating }) => rating.category),
    ["", "absent", "absent", "sporadic"],
  );

  const downloading = first.waitForEvent("download");
  await follow(first, "Export to ELAN");
  await (await downloading).saveAs(join(folder, "marks.eaf"));
  await press(first, "Remove pacifier 0:01.0 – 0:02.5");
  await until(async () => (await stored()).own.rating.marks.length === 1);
  await first.locator("input[type=file]").setInputFiles(join(folder, "marks.eaf"));
  await confirm(first, "Add to my marks");
  assert.deepEqual((await stored()).own.rating.marks, marks);

  await first.getByLabel("Note").fill("not saved");
  const asking = first.waitForEvent("dialog").then((question) => question.dismiss());
  await follow(first, "Recordings");
  await asking;
  assert.equal(await first.getByLabel("Note").inputValue(), "not saved");
});

test("ids, names and notes stay text on every page", async (t) => {
  const marks = [{ kind: "fidgety", startS: 0, endS: 1 }];
  await server.rate(keys[8], `${MARKUP}2`, { category: "absent", note: MARKUP, marks });
  const page = await openAs(t, server, MARKUP, keys[8]);
  await saveCategory(page, "Absent");
  await press(page, "Reveal the evidence");
  await sees(region(page, "Ratings"), `${MARKUP}2`);
  for (const [hash, sign] of [
    [`recording/${keys[8]}`, ".lane"],
    [`recording/${keys[8]}/infant`, ".comparison"],
    [`recording/${keys[8]}/print`, ".sheet"],
    ["agreement", ".period"],
    ["", ".recordings"],
  ]) {
    await page.goto(`${server.address}#/${hash}`);
    await page.locator(sign).first().waitFor();
    assert.ok((await page.innerText("main")).includes(MARKUP), hash);
    assert.equal(await page.locator("b, img[src=x]").count(), 0, hash);
  }
});

test("recordings that name no infant are not taken for one infant's", async (t) => {
  writeFileSync(join(folder, "cohort/nameless.csv"), "file,infant,recording\na.mp4,,a\nb.mp4,,b\n");
  kinfant("batch cohort/nameless.csv -o nameless");
  const nameless = await review("nameless");
  const [{ key }] = await nameless.settled();
  const page = await openAs(t, nameless, "Rui", `${key}/print`);
  assert.doesNotMatch(await page.innerText(".sheet"), /other recordings/);
});

test("a skip is recorded, and the page says when Kinfant has stopped", async (t) => {
  const page = await openAs(t, server, "Dana", keys[1]);
  await skipRating(page);
  await page.locator(".lane.left").first().waitFor();
  await saveCategory(page, "Absent");
  await sees(region(page, "Ratings"), "Not blind: skipped");
  await server.stop();
  await sees(page, "Kinfant is not running.");
  assert.ok(await button(page, "Save rating").isVisible());
});

test("a study of an earlier tracker warns before anything is tracked again", async (t) => {
  const sample = join(import.meta.dirname, "../stored/tracker-revision-1");
  cpSync(sample, join(folder, "earlier"), { recursive: true });
  const earlier = await review("earlier/study");
  const [{ key }] = await earlier.settled();
  const page = await visit(t, earlier);
  await page.locator("input[type=file]").setInputFiles(join(sample, "a.mp4"));
  await sees(page.getByRole("dialog"), "7 recordings from an earlier revision of the tracker");
  await press(page, "Cancel");
  await page.goto(`${earlier.address}#/recording/${key}`);
  await giveName(page, "Rui");
  await press(page, "Adjust");
  await sees(region(page, "Adjust the analysis"), "tracks them all again");
});
