import { post } from "./api.js";
import { el, field, fill, suggestions } from "./element.js";

/** @import { EnteredAge } from "./types.js" */

/**
 * The fields for a recording's infant and age. The age is worked out as the user types.
 * @param {string} code The infant's, if it is known.
 * @param {string[]} infants Those of the study.
 */
export function infantFields(code, infants) {
  const infant = el("input", { value: code, required: true, autocomplete: "off" });
  const inputs = {
    birth_date: el("input", { type: "date", autocomplete: "off" }),
    gestation: el("input", { placeholder: "28+3", autocomplete: "off" }),
    recording_date: el("input", { type: "date", autocomplete: "off" }),
    age: el("input", { placeholder: "12+3", autocomplete: "off" }),
  };
  const ageQuery = () =>
    Object.fromEntries(Object.entries(inputs).map(([name, input]) => [name, input.value]));
  const outcome = el("output", "age");
  let latest = 0; // Replies can overtake each other, also those about the same values.

  /** @param {boolean} settled Until then, half a date is no error. */
  async function showAge(settled) {
    const turn = ++latest;
    /** @type {EnteredAge} */
    const { text, remarks } = await post("age", ageQuery());
    if (turn !== latest) return;
    const shown = remarks.filter(({ isError }) => (isError ? settled : text !== ""));
    for (const [name, input] of Object.entries(inputs)) {
      input.ariaInvalid = String(shown.some((remark) => remark.isError && remark.field === name));
    }
    fill(
      outcome,
      text ? el("strong", "", text) : shown.length === 0 && "The age will appear here.",
      ...shown.map(({ message, isError }) => el("span", isError ? "problem" : "warning", message)),
    );
  }
  for (const input of Object.values(inputs)) {
    input.oninput = () => showAge(false);
    input.onblur = () => showAge(input.value !== "");
  }
  fill(outcome, "The age will appear here.");

  const element = el(
    "div",
    "fields",
    field("Infant's study code", infant),
    suggestions(infant, infants),
    el(
      "div",
      "pair",
      field("Date of birth", inputs.birth_date),
      field("Gestation, weeks+days", inputs.gestation),
    ),
    el(
      "div",
      "pair",
      field("Date of recording", inputs.recording_date),
      field("Or the age after term", inputs.age),
    ),
    outcome,
    el("p", "note", "Use a code, not a name. Kinfant keeps the age, and none of the dates."),
  );
  return { element, query: () => ({ infant: infant.value.trim(), ...ageQuery() }) };
}
