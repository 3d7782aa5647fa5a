import { add, byId } from "./dom.js";
import {
  addRecordingName,
  addStatus,
  formatMeasure,
  formatShare,
  remarksOn,
} from "./study_data.js";

/** @import { Recording, Study } from "./study_data.js" */

/**
 * @param {Recording | undefined} recording
 * @param {number} measure
 */
function intervalOf(recording, measure) {
  const [low, high] = [recording?.lows?.[measure], recording?.highs?.[measure]];
  return typeof low === "number" && typeof high === "number" ? { low, high } : undefined;
}

/**
 * @param {HTMLElement} cell
 * @param {Recording} recording
 * @param {Recording | undefined} before
 * @param {number} measure
 */
function addMeasure(cell, recording, before, measure) {
  const [now, then] = [recording, before].map((one) => intervalOf(one, measure));
  if (now && then && (now.low > then.high || now.high < then.low)) {
    const rose = now.low > then.high;
    add(cell, "strong", "changed", rose ? "▲ " : "▼ ").title =
      `${rose ? "Higher" : "Lower"} than before`;
  }
  add(cell, "span", "value", formatMeasure(recording.measures[measure]));
  if (now) add(cell, "small", "", `${formatMeasure(now.low)} to ${formatMeasure(now.high)}`);
}

/**
 * One column for each of the infant's recordings, youngest first, and one row for each measure.
 * @param {Study} study
 * @param {string} infant
 */
export function showInfant({ measures, recordings }, infant) {
  const unknownAge = Number.MAX_SAFE_INTEGER;
  const own = recordings
    .filter((recording) => recording.infant === infant)
    .sort((a, b) => (a.ageDays ?? unknownAge) - (b.ageDays ?? unknownAge));
  const table = byId("side-by-side", HTMLTableElement);
  table.replaceChildren();
  const head = add(table.createTHead(), "tr", "");
  add(head, "th", "", `Infant ${infant}`);
  for (const recording of own) addRecordingName(add(head, "th", ""), recording);

  const body = table.createTBody();
  /**
   * @param {string} label
   * @param {(cell: HTMLElement, recording: Recording) => void} fill
   */
  const addRow = (label, fill) => {
    const row = add(body, "tr", "");
    const heading = add(row, "th", "", `${label} `);
    for (const recording of own) fill(add(row, "td", ""), recording);
    return heading;
  };
  addRow("Age, weeks+days after term", (cell, { age }) => cell.append(age || "–"));
  addRow("Quality", addStatus);
  addRow("Usable time", (cell, { usable }) => cell.append(usable || "–"));
  addRow("Usable share", (cell, { usableShare }) => cell.append(formatShare(usableShare)));
  addRow("Findings", (cell, recording) => add(cell, "span", "note", remarksOn(recording) || "–"));
  measures.forEach(({ label, unit, definition }, index) => {
    if (own.every((recording) => typeof recording.measures[index] !== "number")) return;
    const heading = addRow(label, (cell, r) => addMeasure(cell, r, own[own.indexOf(r) - 1], index));
    heading.title = definition;
    add(heading, "span", "note", unit);
  });
}
