// What a rater enters is kept as it was meant, or asked about.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  button,
  confirm,
  ffmpeg,
  folder,
  giveName,
  kinfant,
  openAs,
  position,
  press,
  readTable,
  region,
  review,
  saveCategory,
  seek,
  sees,
  until,
} from "./review.js";

// Thirty frames without an infant, each a tenth of a second long.
ffmpeg("-f lavfi -i testsrc=s=64x48:r=10:d=3 -c:v mpeg4 empty.mp4");
kinfant("simulate -o cohort --infants 1 --seconds 2 --fps 15");
kinfant("batch cohort/cohort.csv -o study --tracker parts");
const server = await review("study");
const video = readFileSync(join(folder, "empty.mp4"));
const key = await server.json("upload", { infant: "A", name: "empty.mp4", age: "12+0" }, video);

/** As text, to the millisecond. */
async function marksBy(rater) {
  const { own } = await server.json("recording", { recording: key, rater });
  return (own?.rating.marks ?? []).map(
    ({ kind, startS, endS }) => `${kind} ${startS.toFixed(3)} ${endS.toFixed(3)}`,
  );
}

async function openPlayer(t, rater) {
  const page = await openAs(t, server, rater, key);
  await page.locator("#scrubber").waitFor();
  return page;
}

async function pressAt(page, timeS, letter) {
  await seek(page, timeS + 0.01);
  await page.keyboard.press(letter);
}

const pressed = (page) => page.locator(".marking [aria-pressed=true]").count();

test("a mark ends at the loop's end, and the press that was to end it begins no other", async (t) => {
  const page = await openPlayer(t, "Loop");
  await pressAt(page, 0.5, "l");
  await pressAt(page, 1.9, "l");
  await pressAt(page, 1.5, "c");
  await page.keyboard.press("Space");
  await until(async () => (await position(page)) < 1.4);
  await page.keyboard.press("c");
  await page.keyboard.press("Space");
  await sees(region(page, "Your marks"), "0:01.5 – 0:02.0");
  assert.equal(await pressed(page), 0);
  assert.deepEqual(await marksBy("Loop"), ["crying 1.500 2.000"]);
});

test("a mark ends with the video, or where the rater went back from", async (t) => {
  const page = await openPlayer(t, "End");
  await pressAt(page, 2.5, "c");
  await page.getByLabel("Speed", { exact: true }).selectOption("4");
  await press(page, "Play");
  await sees(region(page, "Your marks"), "0:02.5 – 0:03.0");
  await button(page, "Play").waitFor();

  // Begun on the last frame, from which Play starts over.
  await pressAt(page, 2.9, "h");
  await press(page, "Play");
  await sees(region(page, "Your marks"), "0:02.9 – 0:03.0");
  await button(page, "Play").waitFor();

  await pressAt(page, 1, "p");
  await seek(page, 1.41);
  await pressAt(page, 0, "p");
  // One that has not grown may still be drawn backwards.
  await pressAt(page, 2, "f");
  await pressAt(page, 1.7, "f");
  await until(async () => (await marksBy("End")).length === 4);
  assert.equal(await pressed(page), 0);
  assert.deepEqual(await marksBy("End"), [
    "pacifier 1.000 1.500",
    "fidgety 1.700 2.000",
    "crying 2.500 3.000",
    "handling 2.900 3.000",
  ]);
});

test("a mark whose save fails is kept, guards the page and is saved later", async (t) => {
  const page = await openPlayer(t, "Retry");
  const failures = [
    (route) => route.abort(),
    (route) => route.fulfill({ status: 400, body: "The disk is full." }),
  ];
  let tries = 0;
  await page.route("**/api/rating?*", (route) => failures[tries++ % 2](route));
  for (const letter of "cp") {
    await pressAt(page, 1, letter);
    await pressAt(page, 1.9, letter);
  }
  await region(page, "Your marks").getByText("Not saved yet").nth(1).waitFor();
  await press(page, "Discard pacifier 0:01.0 – 0:02.0");
  const asking = page.waitForEvent("dialog").then((question) => question.dismiss());
  await page.getByRole("link", { name: "Recordings", exact: true }).click();
  await asking;
  assert.deepEqual(await marksBy("Retry"), []);

  await page.unroute("**/api/rating?*");

  await region(page, "Your marks").getByText("Not saved yet").waitFor({ state: "detached" });
  assert.deepEqual(await marksBy("Retry"), ["crying 1.000 2.000"]);
});

test("both dates without a gestation are asked about, and leave the age alone", async (t) => {
  const page = await openAs(t, server, "Age", key);
  await press(page, "Infant and age");
  await page.getByLabel("Date of birth").fill("2026-01-01");
  await page.getByLabel("Date of recording").fill("2026-06-14");
  await page.keyboard.press("Enter");
  await sees(page.getByRole("dialog").getByRole("alert"), "The age also needs the gestation");
  await page.getByLabel("Gestation").fill("28+3");
  await sees(page, "11 weeks 6 days after term");
  await confirm(page, "Save");
  await sees(page.locator(".heading"), "Age 11+6");

  const dates = { birth_date: "2026-01-01", recording_date: "2026-06-14" };
  const refused = await server.call(
    "upload",
    { infant: "B", name: "b.mp4", ...dates },
    Buffer.from("x"),
  );
  assert.match(await refused.text(), /needs the gestation/);
});

test("whoever opens the address is asked who they are, and a rater can sign out", async (t) => {
  const first = await openAs(t, server, "Loop", key);
  await first.reload();
  await sees(region(first, "Your marks"), "0:01.5 – 0:02.0");
  const second = await first.context().newPage();
  await second.goto(first.url());
  await giveName(second, "Next");
  await sees(region(second, "Your marks"), "None yet.");

  await first.goto(server.address);
  await button(first, "Say who you are").waitFor();
  await press(second, "Sign out");
  await second.reload();
  await button(second, "Say who you are").waitFor();
});

test("a pose file plays blind, raters who agree are a consensus, and a rating is taken back", async (t) => {
  const [{ key: poses }] = await server.settled();
  const consensus = () => readTable("study/recordings.csv")[0].consensus_rating;
  await server.rate(poses, "Anna", { category: "absent" });
  const page = await openAs(t, server, "Ben", poses);
  await page.locator(".stage canvas").waitFor();
  await press(page.getByRole("group", { name: "Period" }), "Fidgety");
  await saveCategory(page, "Absent");
  assert.equal((await server.settled("Ben"))[0].hasConsensus, false);
  await press(page, "Reveal the evidence");
  await sees(page, "All agree, so the consensus is fidgety: absent.");
  await until(() => consensus() === "absent");

  await press(page, "Take back your rating");
  await confirm(page, "Take back");

  await until(() => consensus() === "");
  assert.equal(await page.getByRole("radio", { checked: true }).count(), 0);
});

test("an upload without an infant is removed from its page once its marks are deleted", async (t) => {
  for (const rater of ["Loop", "End"]) {
    const { own } = await server.json("recording", { recording: key, rater });
    await server.rate(key, rater, {}, own.version);
  }
  await server.settled();
  const page = await openAs(t, server, "Retry", key);
  await sees(page, "The recording is not assessable.");
  await press(page, "Remove");
  await press(page.getByRole("dialog"), "Remove");
  await sees(page, "This recording has ratings, marks or corrections");
  await press(page, "Cancel");
  await press(page, "Remove crying 0:01.0 – 0:02.0");
  await sees(region(page, "Your marks"), "None yet.");

  await press(page, "Remove");
  await confirm(page, "Remove");

  await sees(page, "1 recording of 1 infant");
  const kept = readdirSync(join(folder, "study"), { recursive: true });
  assert.deepEqual(
    kept.filter((path) => path.includes(key) || path.includes("upload-1")),
    [],
  );
});

test("two models whose files have one name both show beside the infant's recordings", async (t) => {
  kinfant("simulate -o six --infants 6 --seconds 16 --fps 15");
  kinfant("batch six/cohort.csv -o scored");
  for (const positive of ["absent", "present"]) {
    kinfant(
      `train scored --target movement --positive fidgety-${positive} --method motion-centroid --folds 0 -o ${positive}/m`,
    );
  }
  const scored = await review("scored", "--model", "absent/m", "--model", "present/m");
  const [{ key: recording }] = await scored.settled();
  await scored.json("disclosure", { recording, rater: "Ida" }, null);
  const page = await openAs(t, scored, "Ida", `${recording}/infant`);
  await sees(page.getByRole("row", { name: "Model 1: m" }), "'fidgety-absent'");
  await sees(page.getByRole("row", { name: "Model 2: m" }), "'fidgety-present'");
});
