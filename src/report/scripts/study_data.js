import { add } from "./dom.js";

/**
 * What study_report.cpp writes into the page.
 *
 * @typedef {{ name: string, label: string, unit: string, definition: string }} MeasureInfo
 * @typedef {object} Recording
 * @property {string} id
 * @property {string} infant
 * @property {keyof typeof STATUS_LABELS} status
 * @property {string} message
 * @property {string} folder Empty if it failed.
 * @property {string} duplicateOf
 * @property {number | null} ageDays
 * @property {string} age
 * @property {string} usable
 * @property {number | null} usableS
 * @property {number | null} usableShare
 * @property {string[]} findings
 * @property {(number | null)[]} measures In the order of the study's; empty unless it was measured.
 * @property {(number | null)[]} [lows] The ends of their intervals, if the infant has other recordings.
 * @property {(number | null)[]} [highs]
 * @typedef {object} Study
 * @property {MeasureInfo[]} measures
 * @property {Recording[]} recordings
 * @property {{ name: string, groups: string[], groupOf: (number | null)[] }[]} groupings
 *   For each column of the sheet that makes a few groups: that of each recording.
 * @property {boolean} simulated
 */

/** From the worst to the best. */
export const STATUS_LABELS = { failed: "Failed", not_assessable: "Not assessable", ok: "Measured" };

/** Puts "infant 9" before "infant 10". */
export const compareNames = new Intl.Collator("en", { numeric: true }).compare;

const THREE_DIGITS = new Intl.NumberFormat("en", {
  minimumSignificantDigits: 3,
  maximumSignificantDigits: 3,
  useGrouping: false,
});

/** @param {number | null | undefined} value */
export function formatMeasure(value) {
  return typeof value === "number" ? THREE_DIGITS.format(value) : "–";
}

/** @param {number | null} share Rounded down, so that 100% means all. */
export function formatShare(share) {
  return share === null ? "–" : `${Math.floor(100 * share + 1e-6)}%`;
}

/**
 * Adds the recording's id, as a link to its report if it has a current one.
 * @param {Element} parent
 * @param {Recording} recording
 */
export function addRecordingName(parent, { id, folder }) {
  if (folder === "") parent.append(id);
  else add(parent, "a", "", id).href = `recordings/${encodeURIComponent(folder)}/report.html`;
}

/**
 * @param {Element} parent
 * @param {Recording} recording
 */
export function addStatus(parent, { status }) {
  add(parent, "span", `status ${status}`, STATUS_LABELS[status]);
}

/**
 * What there is to say of a recording's quality.
 * @param {Recording} recording
 */
export function remarksOn({ status, message, findings, duplicateOf }) {
  const remarks = status === "failed" ? [message] : [...findings];
  if (duplicateOf !== "") remarks.push(`Same file content as ${duplicateOf}`);
  return remarks.join(" · ");
}
