import { post } from "../api.js";
import { warn } from "../notices.js";
import { currentRater } from "../rater.js";

/** @import { Player } from "../player/player.js" */
/** @import { Correction, Point, Track } from "../types.js" */

/** The track that is being corrected, with the joint and the stretch that are chosen. */
export class OpenTrack {
  joint = "left_wrist";
  /** @type {{ first: number | null, last: number | null }} Frames. */
  stretch = { first: null, last: null };
  /** How many changes have yet to arrive. */
  saving = 0;
  /** @type {(Point & { joint: string, frame: number }) | null} A joint that is on its way. */
  held = null;
  /** @type {(() => void)[]} */
  #watchers = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {string} key
   * @param {Track} track
   * @param {Player} player
   */
  constructor(key, track, player) {
    this.query = { recording: key };
    this.track = track;
    this.player = player;
  }

  /** @param {() => void} watcher Called now, and after every change. */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher();
  }

  /** @param {Partial<Pick<OpenTrack, "joint" | "stretch" | "held" | "track">>} changes */
  update(changes = {}) {
    Object.assign(this, changes);
    for (const watcher of this.#watchers) watcher();
  }

  /**
   * Where a joint is or, if it is missing, where it was last or will be next.
   * @param {string} name
   * @param {number} frame
   * @returns {Point & { missing: boolean }}
   */
  placeOf(name, frame = this.player.frame) {
    if (this.held?.joint === name && this.held.frame === frame) {
      return { x: this.held.x, y: this.held.y, missing: false };
    }
    const { joints, timesS } = this.track.poses;
    const own = joints.filter((joint) => joint.name === name);
    for (const { x, y } of [...own, ...joints]) {
      for (let away = 0; away <= Math.max(frame, timesS.length); away++) {
        const at = typeof x[frame - away] === "number" ? frame - away : frame + away;
        const [atX, atY] = [x[at], y[at]];
        if (typeof atX === "number" && typeof atY === "number") {
          return { x: atX, y: atY, missing: at !== frame || x !== own[0]?.x };
        }
      }
    }
    return { x: 10, y: 10, missing: true };
  }

  /** The chosen stretch, or else the frame on show. */
  get frames() {
    const { frame } = this.player;
    const ends = [this.stretch.first ?? frame, this.stretch.last ?? frame];
    return { frame: Math.min(...ends), lastFrame: Math.max(...ends) };
  }

  /** This rater's latest edit. */
  get undoable() {
    const own = currentRater().toLowerCase();
    return this.track.edits.filter(({ rater }) => rater.toLowerCase() === own).at(-1);
  }

  /** Saves the joint that is held, where it is. */
  drop() {
    const { held } = this;
    if (!held || this.#dropped.has(held)) return;
    this.#dropped.add(held);
    this.#change(() => this.#add([{ kind: "place", ...held }])).then(() => {
      if (this.held === held) this.update({ held: null });
    });
  }

  /** Whether a joint is held that has not been dropped. */
  get holding() {
    return this.held !== null && !this.#dropped.has(this.held);
  }

  hide() {
    this.#changeStretch([{ kind: "hide", joint: this.joint, ...this.frames }]);
  }

  /** @param {string[]} joints Each with the same joint of the other side. */
  swap(joints) {
    this.#changeStretch(joints.map((joint) => ({ kind: "swap", joint, ...this.frames })));
  }

  /** @param {number} [id] Without it, the latest of this rater's, once all of them have arrived. */
  undo(id) {
    this.#change(async () => {
      const edit = id ?? this.undoable?.id;
      return edit === undefined ? this.track : post("undo", { ...this.query, edit: String(edit) });
    });
  }

  /** @type {WeakSet<object>} */
  #dropped = new WeakSet();

  /** @param {Correction[]} corrections */
  #add(corrections) {
    return post("track", this.query, { mirrored: this.track.poses.mirrored, corrections });
  }

  /** @param {Correction[]} corrections */
  #changeStretch(corrections) {
    this.stretch = { first: null, last: null };
    this.#change(() => this.#add(corrections));
  }

  /** @param {() => Promise<Track>} request Changes take turns. */
  #change(request) {
    this.saving++;
    this.update();
    const send = async () => {
      try {
        this.track = await request();
      } catch (error) {
        warn(error);
      }
      this.saving--;
      this.update();
    };
    this.#queue = this.#queue.then(send);
    return this.#queue;
  }
}
