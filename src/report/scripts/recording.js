import { showAngles } from "./angles.js";
import { showAttention } from "./attention.js";
import { showCentileCharts } from "./centile_chart.js";
import { connectControls } from "./controls.js";
import { unpack } from "./data.js";
import { pageData } from "./dom.js";
import { showModels } from "./models.js";
import { Playhead } from "./playhead.js";
import { showSkeleton } from "./skeleton.js";
import { showSmallMovements } from "./small_movements.js";
import { showSpectra } from "./spectra.js";
import { showTimeline } from "./timeline.js";

/** @param {import("./data.js").ReportData} data */
function showRecording(data) {
  const playhead = new Playhead(unpack(data.poses.timesS));
  // A stretch can begin between two frames, so the nearest may be the one left out.
  const firstUsableS = data.usable[0]?.startS ?? 0;
  playhead.seek(playhead.timesS.find((timeS) => timeS >= firstUsableS) ?? 0);
  connectControls(playhead, data.durationS);
  showSkeleton(data, playhead);
  showTimeline(data, playhead);
  showModels(data, playhead);
  showAttention(data, playhead);
  if (document.getElementById("centiles")) showCentileCharts(data);
  if ("trunk" in data.poses.joints) return; // Six body parts have no angles and no spectra.
  showAngles(data, playhead);
  showSmallMovements(data, playhead);
  showSpectra(data.spectra);
}

showRecording(pageData());
