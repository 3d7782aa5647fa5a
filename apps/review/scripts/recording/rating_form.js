import { openDialog } from "../dialog.js";
import { button, card, el, fill, icon, refill } from "../element.js";
import { onSubmit } from "../submit.js";
import { momentText } from "../words.js";
import { replaceVerdict, sameVerdict, verdictFields } from "./verdict_fields.js";

/** @import { Page } from "../types.js" */
/** @import { OpenRecording } from "./open_recording.js" */

/**
 * What stands between the rater and the evidence.
 * @param {OpenRecording} open
 * @param {() => boolean} edited
 */
function revealControls(open, edited) {
  if (!open.blind) {
    const how = open.recording.disclosure === "skipped" ? "without rating first" : "after rating";
    return [
      el(
        "p",
        "note",
        `You revealed the evidence ${how}. What you save now is recorded as not blind.`,
      ),
    ];
  }
  if (open.rating.category !== "") {
    const reveal = () => {
      if (edited()) throw new Error("Save your changes first, so that they count as blind.");
      return open.change("disclosure");
    };
    return [
      button("Reveal the evidence", reveal, "primary"),
      el("p", "note", "Until then you can still change your rating blind."),
    ];
  }
  const warning =
    "You will see the skeleton, measures, scores and other ratings. The skip is recorded, and a rating that you give afterwards does not count as blind.";
  const skip = () =>
    openDialog("Reveal without rating?", [el("p", "", warning)], {
      confirm: "Skip and reveal",
      action: () => open.change("disclosure"),
    });
  return [
    el(
      "p",
      "note locked",
      icon("lock"),
      "Skeleton, measures, scores and other ratings are hidden until you have rated.",
    ),
    button("Skip rating and reveal", skip, "quiet"),
  ];
}

/**
 * @param {Page} page
 * @param {OpenRecording} open
 */
export function ratingCard({ study, unsaved }, open) {
  const fields = verdictFields(study, open.recording.ageDays);
  let seen = open.rating;
  fields.write(seen);
  const edited = () => !sameVerdict(fields.read(), seen);
  unsaved.push(edited);

  const save = el("button", "", "Save rating");
  const state = el("span", { className: "note", role: "status" });
  const showState = () => {
    const { own } = open.recording;
    // Marks alone are no rating.
    const saved = own !== null && (own.rating.category !== "" || own.rating.note !== "");
    const savedText = saved ? `Saved ${momentText(own.savedAt)}` : "";
    state.textContent = edited() ? "Not saved yet" : savedText;
    save.classList.toggle("primary", edited() || !saved);
  };
  const form = el("form", { oninput: showState, onclick: showState });
  const problem = onSubmit(form, async () => {
    const entered = fields.read();
    if (entered.category === "" && (seen.category !== "" || entered.note === "")) {
      throw new Error("Choose a category.");
    }
    if (edited()) await open.save(replaceVerdict(study, seen, entered));
  });
  fill(form, fields.element, problem, el("div", "actions saving", save, state));
  open.watch(
    () => open.recording.own,
    () => {
      if (!edited() && !sameVerdict(seen, open.rating)) fields.write(open.rating);
      if (sameVerdict(fields.read(), open.rating)) seen = open.rating;
      showState();
    },
  );

  const reveal = el("div", "reveal");
  open.watch(
    () => [open.recording.disclosure, open.rating.category !== ""],
    () => refill(reveal, ...revealControls(open, edited)),
  );
  return card("Your rating", form, reveal);
}
