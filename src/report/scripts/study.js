import { byId, pageData } from "./dom.js";
import { showFigure } from "./figure.js";
import { compareNames } from "./study_data.js";
import { showSmallPlots } from "./study_glance.js";
import { showInfant } from "./study_infant.js";
import { drawByAge, drawByGroup } from "./study_plots.js";
import { RecordingTable } from "./study_table.js";

/** @type {import("./study_data.js").Study} */
const study = pageData();
const measureChoice = byId("measure", HTMLSelectElement);
const infantChoice = byId("infants", HTMLSelectElement);
const groupingChoice = byId("grouping", HTMLSelectElement);
/** @type {(() => void)[]} */
const redraws = [];

const recordingTable = new RecordingTable(study, (infant) => {
  showChosenInfant(infant);
  byId("infant", HTMLElement).focus({ preventScroll: true });
  byId("infant", HTMLElement).scrollIntoView();
});

function redrawPlots() {
  for (const redraw of redraws) redraw();
}

/** @param {string} infant */
function showChosenInfant(infant) {
  infantChoice.value = infant;
  redrawPlots();
  showInfant(study, infant);
}

/** @param {number} measure */
function showChosenMeasure(measure) {
  measureChoice.selectedIndex = measure;
  recordingTable.showMeasure(measure);
  byId("definition", HTMLElement).textContent = study.measures[measure].definition;
  redrawPlots();
}

/** @type {Map<string, number>} */
const recordingCounts = new Map();
for (const { infant } of study.recordings) {
  if (infant !== "") recordingCounts.set(infant, (recordingCounts.get(infant) ?? 0) + 1);
}
const infants = [...recordingCounts].sort(([a], [b]) => compareNames(a, b));
infantChoice.append(...infants.map(([id, count]) => new Option(`${id} (${count})`, id)));
measureChoice.append(...study.measures.map(({ name, label }) => new Option(label, name)));
groupingChoice.append(...study.groupings.map(({ name }) => new Option(`By ${name}`, name)));
groupingChoice.hidden = study.groupings.length === 0;
groupingChoice.onchange = redrawPlots;
infantChoice.onchange = () => showChosenInfant(infantChoice.value);
measureChoice.onchange = () => showChosenMeasure(measureChoice.selectedIndex);

byId("infant", HTMLElement).hidden = infants.length === 0;
showChosenInfant((infants.find(([, count]) => count > 1) ?? infants[0])?.[0] ?? "");
showChosenMeasure(study.measures.findIndex(({ name }) => name === "moving_share"));
for (const [id, draw] of Object.entries({ "age-plot": drawByAge, "group-plot": drawByGroup })) {
  const parent = byId(id, HTMLElement);
  redraws.push(
    showFigure(parent, (width) =>
      draw({ parent, width, data: study }, study, {
        measure: measureChoice.selectedIndex,
        grouping: study.groupings[groupingChoice.selectedIndex - 1],
        infant: infantChoice.value,
        chooseInfant: showChosenInfant,
      }),
    ),
  );
}
showSmallPlots(study, (measure) => {
  showChosenMeasure(measure);
  byId("ages", HTMLElement).scrollIntoView();
});
