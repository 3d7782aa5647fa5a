"""Makes the ward clip from infant_clip1.mp4 of Schmidtke et al. (2021): its left part, with another
model's green crosses painted out, since the flow would follow them.

Usage: ward_clip.py infant_clip1.mp4 ward.mp4
"""

import sys
from pathlib import Path

import cv2
import numpy as np
from copies import Array, load, save

WIDTH_PX = 168
MIN_GREENNESS = 12  # Grey levels by which green exceeds both red and blue.


def without_crosses(frame: Array) -> Array:
    blue, green, red = cv2.split(frame.astype(np.int16))
    crosses = (green - np.maximum(red, blue) > MIN_GREENNESS).astype(np.uint8)
    return cv2.inpaint(frame, cv2.dilate(crosses, np.ones((3, 3), np.uint8)), 3, cv2.INPAINT_TELEA)


def main(source: Path, target: Path) -> None:
    frames, rate_hz = load(source)
    save((without_crosses(frame[:, :WIDTH_PX].copy()) for frame in frames), rate_hz, target)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
