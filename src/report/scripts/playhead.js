import { nearestIndex } from "./data.js";

/** The moment that the whole page shows. */
export class Playhead {
  frame = 0;
  speed = 1;
  playing = false;
  /** @type {(() => void)[]} */
  #listeners = [];
  #animation = 0;
  /** Runs on between frames, so that slow playback advances. */
  #exactS = 0;

  /** @param {number[]} timesS The times of the frames. */
  constructor(timesS) {
    this.timesS = timesS;
  }

  get timeS() {
    return this.timesS[this.frame];
  }

  /**
   * Calls `listener` now and after every change.
   * @param {() => void} listener
   */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /** @param {number} timeS */
  seek(timeS) {
    this.#exactS = Math.max(timeS, this.timesS[0]);
    this.frame = nearestIndex(this.timesS, timeS);
    if (this.#atEnd()) this.playing = false;
    this.#tell();
  }

  /** @param {number} frames Negative to go back. */
  step(frames) {
    this.playing = false;
    this.seek(this.timesS[this.frame + frames] ?? this.timeS);
  }

  toggle() {
    cancelAnimationFrame(this.#animation);
    if (!this.playing && this.#atEnd()) this.seek(0);
    this.playing = !this.playing;
    this.#tell();
    this.#advanceFrom(performance.now());
  }

  /** @param {number} thenMs */
  #advanceFrom(thenMs) {
    // A hidden tab gets no animation frames, and should go on where it was.
    const longestStepS = 0.25;
    this.#animation = requestAnimationFrame((nowMs) => {
      if (!this.playing) return;
      const elapsedS = Math.min(Math.max(nowMs - thenMs, 0) / 1000, longestStepS);
      this.seek(this.#exactS + this.speed * elapsedS);
      this.#advanceFrom(nowMs);
    });
  }

  #atEnd() {
    return this.frame === this.timesS.length - 1;
  }

  #tell() {
    for (const listener of this.#listeners) listener();
  }
}
