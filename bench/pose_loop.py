"""The peer of the speed benchmark: rtmlib's pose network on every frame of a video, with the
crop taken from the previous frame's joints and no detector, which is its fastest use."""

import sys

import cv2
import numpy as np
from rtmlib import RTMPose


def main(weights: str, video: str) -> None:
    network = RTMPose(weights, model_input_size=(192, 256))
    capture = cv2.VideoCapture(video)
    boxes: list[list[float]] = []
    while (frame := capture.read()[1]) is not None:
        joints, scores = network(frame, bboxes=boxes)
        found = np.mean(scores) > 0.3
        boxes = [[*joints[0].min(axis=0), *joints[0].max(axis=0)]] if found else []


if __name__ == "__main__":
    main(*sys.argv[1:])
