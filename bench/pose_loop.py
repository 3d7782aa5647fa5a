"""The peer of the speed benchmark: pose_loop.py VIDEO WEIGHTS [DETECTOR]

It runs rtmlib's pose network on every frame, and prints the frames that it did in a second, without
its start-up. With no detector the crop comes from the previous frame's joints, which is its
fastest use.
"""

import sys
import time

import cv2
import numpy as np
from rtmlib import YOLOX, RTMPose

SECONDS = 15


def main(video: str, weights: str, detector_weights: str = "") -> None:
    network = RTMPose(weights, model_input_size=(192, 256))
    detector = YOLOX(detector_weights, model_input_size=(416, 416)) if detector_weights else None
    capture = cv2.VideoCapture(video)
    boxes: list[list[float]] = []
    frames, started = 0, time.perf_counter()
    while time.perf_counter() - started < SECONDS and (frame := capture.read()[1]) is not None:
        joints, scores = network(frame, bboxes=detector(frame)[:1] if detector else boxes)
        found = np.mean(scores) > 0.3
        boxes = [[*joints[0].min(axis=0), *joints[0].max(axis=0)]] if found else []
        frames += 1
    print(frames / (time.perf_counter() - started))


if __name__ == "__main__":
    main(*sys.argv[1:])
