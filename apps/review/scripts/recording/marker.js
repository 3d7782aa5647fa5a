import { button, el } from "../element.js";
import { tell } from "../notices.js";
import { labelOf, MARK_KINDS, stretchText } from "../words.js";
import { keepMark } from "./marks.js";

/** @import { Player } from "../player/player.js" */
/** @import { Mark } from "../types.js" */
/** @import { OpenRecording } from "./open_recording.js" */

/**
 * Marks that have been begun at the player's position, and grow with it. One that has grown never
 * turns round: where playback starts over, it ends.
 */
export class Marker {
  /** @type {Map<string, { fromS: number, reachedS: number | null }>} By kind. */
  #begun = new Map();
  /** @type {Map<string, Mark>} Those that ended so, and whose button the rater has yet to release. */
  #ended = new Map();
  #open;
  #player;
  #signal;

  /**
   * @param {OpenRecording} open
   * @param {Player} player
   * @param {AbortSignal} signal
   */
  constructor(open, player, signal) {
    this.#open = open;
    this.#player = player;
    this.#signal = signal;
    this.buttons = MARK_KINDS.map((kind) => {
      const toggle = button(el("i", `swatch mark-${kind}`), () => this.toggle(kind));
      toggle.append(labelOf(kind), el("kbd", { ariaHidden: "true" }, kind[0].toUpperCase()));
      toggle.ariaPressed = "false";
      return toggle;
    });
    player.onEnd((endS) => {
      for (const [kind, { fromS }] of this.#begun) {
        if (fromS < endS) this.#end({ kind, startS: fromS, endS }, player.loop !== null);
      }
    });
    player.watch(() => this.#follow());
  }

  /** @returns {Mark[]} */
  get growing() {
    const { timeS, frameEndS } = this.#player;
    return [...this.#begun].map(([kind, { fromS }]) => ({
      kind,
      startS: Math.min(fromS, timeS),
      endS: Math.max(fromS, frameEndS),
    }));
  }

  /** @param {string} kind Begins a mark of it, or ends and saves that. */
  toggle(kind) {
    const growing = this.growing.find((mark) => mark.kind === kind);
    const ended = this.#ended.get(kind);
    if (growing) this.#end(growing, false);
    else if (ended) tell(`${labelOf(kind)} ended where playback went back, ${stretchText(ended)}`);
    else this.#begun.set(kind, { fromS: this.#player.timeS, reachedS: null });
    this.#ended.delete(kind);
    this.#showButtons();
  }

  #follow() {
    const { timeS, frameEndS, durationS, playing } = this.#player;
    for (const [kind, begun] of this.#begun) {
      const { fromS: startS, reachedS } = begun;
      if (timeS > startS) begun.reachedS = Math.max(reachedS ?? 0, frameEndS);
      if (timeS < startS && reachedS !== null) this.#end({ kind, startS, endS: reachedS }, true);
      else if (timeS > startS && !playing && frameEndS === durationS) {
        this.#end({ kind, startS, endS: durationS }, false);
      }
    }
  }

  /**
   * @param {Mark} mark
   * @param {boolean} unawares Then the press that was meant to end it must not begin another.
   */
  #end(mark, unawares) {
    this.#begun.delete(mark.kind);
    if (unawares) this.#ended.set(mark.kind, mark);
    this.#showButtons();
    keepMark(this.#open, mark, this.#signal);
  }

  #showButtons() {
    MARK_KINDS.forEach((kind, index) => {
      this.buttons[index].ariaPressed = String(this.#begun.has(kind) || this.#ended.has(kind));
    });
  }
}
