"""A clip's fastest frames with the track drawn on them, to check by eye."""

from pathlib import Path

import cv2
import numpy as np
from clips import LIMB_ENDS, LIMB_JOINTS, Array

COUNT = 40
COLUMNS = 8
TILE_PIXELS = 70_000
MIN_APART = 4  # Frames, so that one kick does not fill the sheet.
COLOURS = {"left": (0, 255, 0), "right": (255, 128, 0)}
BONES = [("shoulder", "elbow"), ("elbow", "wrist"), ("hip", "knee"), ("knee", "ankle")]


def fastest_frames(speeds: Array) -> list[int]:
    """`speeds` is frames x LIMB_JOINTS."""
    chosen: list[int] = []
    for frame in np.argsort(-np.nan_to_num(speeds[:, LIMB_ENDS]).max(axis=1)):
        if len(chosen) < COUNT and all(abs(frame - other) >= MIN_APART for other in chosen):
            chosen.append(int(frame))
    return sorted(chosen)


def tile(frame: Array, pose: Array, number: int) -> Array:
    scale = np.sqrt(TILE_PIXELS / (frame.shape[0] * frame.shape[1]))
    picture = cv2.resize(frame, None, fx=scale, fy=scale)
    for side, colour in COLOURS.items():
        for bone in BONES:
            ends = pose[[LIMB_JOINTS.index(f"{side}_{joint}") for joint in bone]]
            ends = np.rint(scale * (ends + 0.5) - 0.5)
            if np.isfinite(ends).all():
                start, end = ends.astype(int).tolist()
                cv2.line(picture, start, end, colour)
            if np.isfinite(ends[1]).all():
                cv2.circle(picture, ends[1].astype(int).tolist(), 3, colour, cv2.FILLED)
    cv2.putText(picture, str(number), (3, 14), cv2.FONT_HERSHEY_SIMPLEX, 0.5, (0, 255, 255))
    return picture


def write_sheet(frames: list[Array], joints: Array, speeds: Array, path: Path) -> None:
    """Left is green and right is blue."""
    tiles = [tile(frames[i], joints[i], i) for i in fastest_frames(speeds)]
    tiles += [np.zeros_like(tiles[0])] * (-len(tiles) % COLUMNS)
    rows = [np.hstack(tiles[i : i + COLUMNS]) for i in range(0, len(tiles), COLUMNS)]
    cv2.imwrite(str(path), np.vstack(rows))
