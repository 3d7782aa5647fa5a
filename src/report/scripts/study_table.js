import { add, byId } from "./dom.js";
import {
  addRecordingName,
  addStatus,
  compareNames,
  formatMeasure,
  formatShare,
  remarksOn,
  STATUS_LABELS,
} from "./study_data.js";

/** @import { Recording, Study } from "./study_data.js" */
/**
 * @typedef {object} Column
 * @property {string} heading
 * @property {string} [className]
 * @property {(recording: Recording) => string | number | null} key What it sorts by.
 * @property {(cell: HTMLElement, recording: Recording) => void} fill
 */

/** Only one page is in the document, which keeps it quick at any size. */
const PAGE_SIZE = 25;
const STATUS_COLUMN = 2;

/**
 * Lower is worse: by status, then by the usable share, then by how much was found.
 * @param {Recording} recording
 */
function quality({ status, usableShare, findings }) {
  const rank = Object.keys(STATUS_LABELS).indexOf(status);
  return 2 * rank + (usableShare ?? 0) - 1e-6 * findings.length;
}

/**
 * @param {(recording: Recording) => string} textOf A dash stands in for none.
 * @returns {Column["fill"]}
 */
function withText(textOf) {
  return (cell, recording) => cell.append(textOf(recording) || "–");
}

/** The sortable list of recordings. */
export class RecordingTable {
  #study;
  #chooseInfant;
  #measure = 0;
  #sortedBy = STATUS_COLUMN;
  #direction = 1;
  #page = 0;
  #search = byId("search", HTMLInputElement);
  #status = byId("status", HTMLSelectElement);

  /**
   * @param {Study} study
   * @param {(infant: string) => void} chooseInfant
   */
  constructor(study, chooseInfant) {
    this.#study = study;
    this.#chooseInfant = chooseInfant;
    for (const [status, label] of Object.entries(STATUS_LABELS)) {
      this.#status.add(new Option(label, status));
    }
    this.#search.addEventListener("input", () => this.#showPage(0));
    this.#status.addEventListener("change", () => this.#showPage(0));
    byId("previous", HTMLButtonElement).onclick = () => this.#showPage(this.#page - 1);
    byId("next", HTMLButtonElement).onclick = () => this.#showPage(this.#page + 1);
    addEventListener("beforeprint", () => this.#showRows(this.#sorted(this.#study.recordings)));
    addEventListener("afterprint", () => this.#showPage(this.#page));
  }

  /** @param {number} index Of the measure to list. */
  showMeasure(index) {
    this.#measure = index;
    this.#showHeadings();
    this.#showPage(this.#page);
  }

  /** @returns {Column[]} */
  #columns() {
    const { label, unit } = this.#study.measures[this.#measure];
    /** @param {Recording} recording */
    const measure = (recording) => recording.measures[this.#measure] ?? null;
    /** @type {Column["fill"]} */
    const addInfant = (cell, { infant }) => {
      if (infant !== "") add(cell, "button", "", infant).onclick = () => this.#chooseInfant(infant);
    };
    return [
      { heading: "Recording", className: "words name", key: (r) => r.id, fill: addRecordingName },
      { heading: "Infant", className: "words name", key: (r) => r.infant, fill: addInfant },
      { heading: "Quality", className: "words", key: quality, fill: addStatus },
      { heading: "Age", key: (r) => r.ageDays, fill: withText((r) => r.age) },
      { heading: "Usable", key: (r) => r.usableS, fill: withText((r) => r.usable) },
      {
        heading: "Share",
        key: (r) => r.usableShare,
        fill: withText((r) => formatShare(r.usableShare)),
      },
      {
        heading: unit === "" ? label : `${label} (${unit})`,
        key: measure,
        fill: withText((r) => formatMeasure(measure(r))),
      },
      {
        heading: "Findings",
        className: "words remarks",
        key: (r) => remarksOn(r) || null,
        fill: (cell, r) => cell.append(remarksOn(r)),
      },
    ];
  }

  #showHeadings() {
    const row = byId("headings", HTMLElement);
    row.replaceChildren();
    this.#columns().forEach(({ heading, className = "" }, index) => {
      const cell = add(row, "th", className);
      if (index === this.#sortedBy)
        cell.ariaSort = this.#direction > 0 ? "ascending" : "descending";
      add(cell, "button", "", heading).onclick = () => {
        this.#direction = index === this.#sortedBy ? -this.#direction : 1;
        this.#sortedBy = index;
        this.#showHeadings();
        this.#showPage(0);
        row.querySelectorAll("button")[index].focus();
      };
    });
  }

  /** Those that pass the filters. */
  #chosen() {
    const wanted = this.#search.value.trim().toLowerCase();
    const status = this.#status.value;
    return this.#study.recordings
      .filter((r) => status === "" || r.status === status)
      .filter((r) => `${r.id}\n${r.infant}\n${remarksOn(r)}`.toLowerCase().includes(wanted));
  }

  /** @param {Recording[]} recordings What has no value comes last either way. */
  #sorted(recordings) {
    const { key } = this.#columns()[this.#sortedBy];
    return recordings
      .map((recording) => ({ recording, value: key(recording) }))
      .sort(({ value: a }, { value: b }) => {
        if (a === null || b === null) return Number(a === null) - Number(b === null);
        return this.#direction * (typeof a === "number" ? a - Number(b) : compareNames(a, `${b}`));
      })
      .map(({ recording }) => recording);
  }

  /** @param {Recording[]} recordings */
  #showRows(recordings) {
    const columns = this.#columns();
    const body = byId("rows", HTMLElement);
    body.replaceChildren();
    for (const recording of recordings) {
      const row = add(body, "tr", "");
      for (const { className = "", fill } of columns) fill(add(row, "td", className), recording);
    }
  }

  /** @param {number} page */
  #showPage(page) {
    this.#page = page;
    const listed = this.#sorted(this.#chosen());
    const first = page * PAGE_SIZE;
    const end = Math.min(first + PAGE_SIZE, listed.length);
    this.#showRows(listed.slice(first, end));
    byId("shown", HTMLElement).textContent =
      listed.length === 0 ? "No recording matches" : `${first + 1} to ${end} of ${listed.length}`;
    byId("previous", HTMLButtonElement).disabled = page === 0;
    byId("next", HTMLButtonElement).disabled = end === listed.length;
  }
}
