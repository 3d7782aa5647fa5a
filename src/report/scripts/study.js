import { byId, pageData } from "./dom.js";
import { showAgePlot, showSmallPlots } from "./study_ages.js";
import { compareNames } from "./study_data.js";
import { showInfant } from "./study_infant.js";
import { RecordingTable } from "./study_table.js";

/** @type {import("./study_data.js").Study} */
const study = pageData();
const measureChoice = byId("measure", HTMLSelectElement);
const infantChoice = byId("infants", HTMLSelectElement);

const recordingTable = new RecordingTable(study, (infant) => {
  showChosenInfant(infant);
  byId("infant", HTMLElement).focus({ preventScroll: true });
  byId("infant", HTMLElement).scrollIntoView();
});

/** @param {string} infant */
function showChosenInfant(infant) {
  infantChoice.value = infant;
  showAgePlot(study, measureChoice.selectedIndex, infant, showChosenInfant);
  showInfant(study, infant);
}

/** @param {number} measure */
function showChosenMeasure(measure) {
  measureChoice.selectedIndex = measure;
  recordingTable.showMeasure(measure);
  showAgePlot(study, measure, infantChoice.value, showChosenInfant);
}

/** @type {Map<string, number>} */
const recordingCounts = new Map();
for (const { infant } of study.recordings) {
  if (infant !== "") recordingCounts.set(infant, (recordingCounts.get(infant) ?? 0) + 1);
}
const infants = [...recordingCounts].sort(([a], [b]) => compareNames(a, b));
infantChoice.append(...infants.map(([id, count]) => new Option(`${id} (${count})`, id)));
measureChoice.append(...study.measures.map(({ name, label }) => new Option(label, name)));
infantChoice.onchange = () => showChosenInfant(infantChoice.value);
measureChoice.onchange = () => showChosenMeasure(measureChoice.selectedIndex);

byId("infant", HTMLElement).hidden = infants.length === 0;
showChosenInfant((infants.find(([, count]) => count > 1) ?? infants[0])?.[0] ?? "");
showChosenMeasure(study.measures.findIndex(({ name }) => name === "moving_share"));
showSmallPlots(study, (measure) => {
  showChosenMeasure(measure);
  byId("ages", HTMLElement).scrollIntoView();
});
