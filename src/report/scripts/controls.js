import { byId } from "./dom.js";
import { formatClock } from "./time.js";

/** @import { Playhead } from "./playhead.js" */

/**
 * @param {KeyboardEvent} event
 * @param {Playhead} playhead
 * @returns {boolean} Whether the key was the player's.
 */
function handleKey(event, playhead) {
  if (event.altKey || event.ctrlKey || event.metaKey) return false;
  if (event.target instanceof HTMLSelectElement) return false;
  if (event.key === " " && !(event.target instanceof HTMLButtonElement)) {
    playhead.toggle();
    return true;
  }
  const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (direction === undefined) return false;
  if (event.shiftKey) playhead.seek(playhead.timeS + direction);
  else playhead.step(direction);
  return true;
}

/**
 * Ties the buttons, the scrubber, the keyboard and every link to a time to the playhead.
 * @param {Playhead} playhead
 * @param {number} durationS
 */
export function connectControls(playhead, durationS) {
  const play = byId("play", HTMLButtonElement);
  const speed = byId("speed", HTMLSelectElement);
  const scrubber = byId("scrubber", HTMLInputElement);
  const clock = byId("clock", HTMLElement);

  scrubber.max = String(durationS);
  scrubber.addEventListener("input", () => playhead.seek(scrubber.valueAsNumber));
  play.addEventListener("click", () => playhead.toggle());
  byId("back", HTMLButtonElement).addEventListener("click", () => playhead.step(-1));
  byId("forward", HTMLButtonElement).addEventListener("click", () => playhead.step(1));
  speed.addEventListener("change", () => {
    playhead.speed = Number(speed.value);
  });
  for (const link of document.querySelectorAll("[data-seek]")) {
    link.addEventListener("click", () => playhead.seek(Number(link.getAttribute("data-seek"))));
  }
  for (const id of ["playback", "angles"]) {
    const section = document.getElementById(id);
    if (!section) continue; // Six body parts have no angles.
    section.tabIndex = -1;
    section.addEventListener("keydown", (event) => {
      if (handleKey(event, playhead)) event.preventDefault();
    });
  }

  playhead.watch(() => {
    // Replacing the label under a pressed mouse button can swallow the click.
    const action = playhead.playing ? "Pause" : "Play";
    if (play.textContent !== action) play.textContent = action;
    scrubber.valueAsNumber = playhead.timeS;
    scrubber.ariaValueText = formatClock(playhead.timeS, 2);
    clock.textContent = `${formatClock(playhead.timeS, 2)} / ${formatClock(durationS, 0)}`;
  });
}
