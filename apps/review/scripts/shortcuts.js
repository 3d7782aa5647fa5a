import { openDialog } from "./dialog.js";
import { el } from "./element.js";

/** @typedef {{ key: string, label: string, action: () => unknown, repeats?: boolean }} Shortcut */

/** @type {Record<string, string>} */
const NAMES = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", "=": "+", Escape: "Escape" };

/**
 * Whether the control that has the focus has its own use for the key. A button that was clicked
 * with the mouse gives Space up to the player.
 * @param {EventTarget | null} target
 * @param {string} name
 * @param {boolean} clicked
 */
function belongsTo(target, name, clicked) {
  if (!(target instanceof HTMLElement)) return false;
  if (document.querySelector("dialog[open]")) return true;
  if (target.matches("textarea, input:not([type=range], [type=radio], [type=checkbox])"))
    return true;
  if (clicked) return false;
  if (target.matches("select, [type=radio]")) return true;
  return name === "Space" && target.matches("button, summary, [type=checkbox]");
}

/**
 * @param {Shortcut[]} shortcuts
 * @param {AbortSignal} signal
 */
export function listenForShortcuts(shortcuts, signal) {
  let clicked = false;
  const onPointer = () => {
    clicked = true;
  };
  addEventListener("pointerdown", onPointer, { signal });
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (event.key === "Tab") clicked = false;
    const shift = event.shiftKey && event.key.startsWith("Arrow") ? "Shift " : "";
    const name = shift + (NAMES[event.key] ?? event.key.toUpperCase());
    const shortcut = shortcuts.find(({ key }) => key === name);
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (!shortcut || modified || belongsTo(event.target, name, clicked)) return;
    event.preventDefault();
    if (!event.repeat || shortcut.repeats || event.key.startsWith("Arrow")) shortcut.action();
  };
  addEventListener("keydown", onKey, { signal });
}

/** @param {Shortcut[]} shortcuts */
export function showShortcuts(shortcuts) {
  const rows = shortcuts.flatMap(({ key, label }) => [
    el("dt", "", el("kbd", "", key)),
    el("dd", "", label),
  ]);
  return openDialog("Keyboard shortcuts", [el("dl", "shortcuts", ...rows)], { dismiss: "Close" });
}
