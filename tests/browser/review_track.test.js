// Correcting a track, by mouse, keyboard and touch.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  folder,
  follow,
  kinfant,
  openAs,
  press,
  readTable,
  review,
  sees,
  skipRating,
  TABLET,
  until,
} from "./review.js";

const [WIDTH, HEIGHT] = [400, 320];
kinfant(`simulate -o filmed --infants 1 --seconds 4 --video --size ${WIDTH}x${HEIGHT}`);
writeFileSync(
  join(folder, "sheet.csv"),
  "file,infant,recording\nfilmed/simulated-1-001.mp4,a,one\n",
);
kinfant("batch sheet.csv -o study --min-usable 2 --no-adapt");
const poses = () => readTable("study/recordings/one/poses.csv");
const placeIn = (rows, frame, joint) =>
  ["x", "y"].map((axis) => Number(rows[frame][`${joint}_${axis}`]));
const tracked = poses();

let server = await review("study");
const [{ key }] = await server.settled();
const query = { recording: key, rater: "Ada" };

async function openEditor(t, options) {
  const page = await openAs(t, server, "Ada", key, options);
  await follow(page, "Correct the track");
  await sees(page, /changes? saved/);
  return page;
}

/** From the video's pixels to the page's, while the picture is not zoomed. */
async function layout(page) {
  const box = await page.locator(".stage canvas").boundingBox();
  const scale = Math.min(box.width / WIDTH, box.height / HEIGHT);
  const onPage = ([x, y]) => ({
    x: box.x + box.width / 2 + scale * (x + 0.5 - WIDTH / 2),
    y: box.y + box.height / 2 + scale * (y + 0.5 - HEIGHT / 2),
  });
  return { scale, onPage };
}

async function goToFrame(page, frame) {
  await page.getByLabel("Position").evaluate(
    (slider, value) => {
      slider.value = value;
      slider.dispatchEvent(new Event("input"));
    },
    (frame + 0.5) / 30,
  );
  await sees(page, new RegExp(`Hide or exchange in frames? (\\d+ to )?${frame}:`));
}

async function measuredAgain() {
  await server.settled();
  return poses();
}

function assertNear(found, wanted, tolerance) {
  assert.ok(
    Math.hypot(found[0] - wanted[0], found[1] - wanted[1]) < tolerance,
    `${found} for ${wanted}`,
  );
}

async function undoAll() {
  for (const { id } of (await server.json("track", query)).edits) {
    await server.json("undo", { ...query, edit: id }, null);
  }
  assert.deepEqual(await measuredAgain(), tracked);
}

test("a blind rater sees no track and can change none", async (t) => {
  for (const [route, body] of [["track"], ["corrections"], ["track", {}], ["undo", null]]) {
    assert.equal((await server.call(route, query, body)).status, 403);
  }
  const page = await openAs(t, server, "Ada", key);
  await follow(page, "Correct the track");
  await sees(page, "Reveal the recording first");
  await follow(page, "Back to the recording");
  await skipRating(page);
});

test("a dragged joint is obeyed, outlasts a crash, and is the same from the command line", async (t) => {
  const page = await openEditor(t);
  await goToFrame(page, 60);
  const { onPage } = await layout(page);
  const from = placeIn(tracked, 60, "right_ankle");
  const to = [from[0] + 30, from[1] + 10];
  await page.mouse.move(...Object.values(onPage(from)));
  await page.mouse.down();
  await page.mouse.move(...Object.values(onPage(to)), { steps: 4 });
  await page.mouse.up();
  await sees(page, "Right ankle placed, frame 60");
  await page.close();
  await server.stop("SIGKILL");

  server = await review("study");
  await until(async () => placeIn(await measuredAgain(), 60, "right_ankle")[0] !== from[0]);
  const corrected = poses();
  assertNear(placeIn(corrected, 60, "right_ankle"), to, 1);
  for (const [frame, row] of corrected.entries()) {
    for (const joint of ["left_ankle", "right_knee", "left_wrist"]) {
      assert.deepEqual(placeIn([row], 0, joint), placeIn(tracked, frame, joint));
    }
  }
  writeFileSync(join(folder, "fixes.csv"), await (await server.call("corrections", query)).text());
  kinfant(
    "analyze filmed/simulated-1-001.mp4 -o alone --min-usable 2 --no-adapt --corrections fixes.csv",
  );
  assert.deepEqual(readTable("alone/poses.csv"), corrected);
  const [own, alone] = ["study/recordings/one", "alone"].map((name) =>
    JSON.parse(readFileSync(join(folder, name, "result.json"))),
  );
  assert.equal(own.corrections, 1);
  assert.deepEqual(own.measures, alone.measures);
  await undoAll();
});

test("the keyboard moves, hides, exchanges and undoes", async (t) => {
  const page = await openEditor(t);
  const { scale } = await layout(page);
  const keys = async (text) => {
    for (const name of text.split(" ")) await page.keyboard.press(name);
  };
  await goToFrame(page, 30);
  await keys("d d Escape j d d d d s e");
  await sees(page, "Right wrist placed, frame 30");
  await goToFrame(page, 70);
  await keys("f");
  await goToFrame(page, 80);
  await keys("t 2");
  await sees(page, "Legs exchanged, frames 70 to 80");
  await keys("h");
  await sees(page, "Right wrist hidden, frame 80");
  await keys("3 Control+z");
  await sees(page, "3 changes saved");

  const found = await measuredAgain();
  const [x, y] = placeIn(tracked, 30, "right_wrist");
  assertNear(placeIn(found, 30, "right_wrist"), [x + 12 / scale, y + 3 / scale], 0.2);
  assert.deepEqual(placeIn(found, 30, "left_wrist"), placeIn(tracked, 30, "left_wrist"));
  assert.equal(found[80].right_wrist_x, "");
  for (const [frame, source] of [
    [69, "left"],
    [70, "right"],
    [80, "right"],
    [81, "left"],
  ]) {
    assert.deepEqual(placeIn(found, frame, "left_knee"), placeIn(tracked, frame, `${source}_knee`));
  }
  await undoAll();
});

test("two fingers zoom, and one drags a joint", async (t) => {
  const page = await openEditor(t, { viewport: TABLET, hasTouch: true });
  await goToFrame(page, 45);
  await page.locator(".stage canvas").scrollIntoViewIfNeeded();
  const { scale, onPage } = await layout(page);
  const knee = placeIn(tracked, 45, "left_knee");
  const { x, y } = onPage(knee);
  const device = await page.context().newCDPSession(page);
  const gesture = async (...moments) => {
    for (const [index, points] of [...moments, []].entries()) {
      const type = index === 0 ? "touchStart" : points.length > 0 ? "touchMove" : "touchEnd";
      const touchPoints = points.map(([right, down], id) => ({ x: x + right, y: y + down, id }));
      await device.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  };
  const apart = (px) => [
    [-px, 0],
    [px, 0],
  ];
  await gesture(apart(40), apart(60), apart(80));
  await gesture([[4, 4]], [[24, 4]], [[64, 4]]);
  await sees(page, "Left knee placed, frame 45");
  assertNear(placeIn(await measuredAgain(), 45, "left_knee"), [knee[0] + 30 / scale, knee[1]], 1);

  await press(page, "Undo");
  await sees(page, "0 changes saved");
  assert.deepEqual(await measuredAgain(), tracked);
});

test("a gap is the least certain moment until it is said to be hidden", async (t) => {
  const hide = { kind: "hide", joint: "left_elbow", frame: 90, lastFrame: 110 };
  const swap = { kind: "swap", joint: "left_elbow", frame: 90, lastFrame: 110 };
  const edit = (corrections) => server.json("track", query, { mirrored: false, corrections });
  const isGap = ({ frame }) => frame === 100;
  assert.ok(!(await edit([hide])).moments.some(isGap));
  await edit([swap]); // The gap is now the right elbow's, of which nobody has spoken.
  const page = await openEditor(t);
  await press(page, "Least certain");
  await sees(page, "Hide or exchange in frame 100:");
  assert.equal(await page.getByLabel("Joint").inputValue(), "right_elbow");
  await undoAll();
});

test("corrections survive a trim, a rotation, a mirror and a new tracker", async () => {
  const place = { kind: "place", joint: "left_wrist", frame: 20, x: 50, y: 60 };
  await server.json("track", query, { mirrored: false, corrections: [place] });
  const viewAs = async (changes) => {
    const view = { subject: null, rotateDeg: null, mirror: false, startS: null, endS: null };
    await server.json("correction", query, { ...view, ...changes });
    return measuredAgain();
  };
  assert.equal((await viewAs({ startS: 1 }))[20].left_wrist_x, "");
  assert.deepEqual(placeIn(await viewAs({ rotateDeg: 180 }), 20, "left_wrist"), [50, 60]);
  assert.deepEqual(placeIn(await viewAs({ mirror: true }), 20, "right_wrist"), [WIDTH - 51, 60]);
  assert.match(await (await server.call("corrections", query)).text(), /\n20,right_wrist,349,60,/);
  await viewAs({});
  await server.stop();
  kinfant("batch sheet.csv -o study --min-usable 2 --tracker parts");
  assert.match(poses()[0].kinfant_tracker, /^parts/);
  assert.deepEqual(placeIn(poses(), 20, "left_wrist"), [50, 60]);

  kinfant("export study -o bundle");
  const [{ file }] = readTable("bundle/cohort.csv");
  assert.deepEqual(placeIn(readTable(`bundle/${file}`), 20, "left_wrist"), [50, 60]);
});
