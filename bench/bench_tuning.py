"""What `tracker tune` gains, on SyRIP's labelled photographs and on a clip without labels.

KINFANT_BENCH_SYRIP names a folder with SyRIP's images and its 700 annotations as `all.json`. Of the
supine images, only those of `syrip/supine-dev.json` in KINFANT_TEST_DATA are used.
KINFANT_BENCH_VIDEO names the clip.
"""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from bench_repeatability import COPIES, SPEEDS, analyze, spread
from clips import LIMB_ENDS, Array, track
from copies import load, make_copies, save
from measure import measure
from programs import KINFANT

Coco = dict[str, Any]
LIMBS = slice(5, 17)  # Of COCO's joints.


def source_of(image: dict[str, Any]) -> str:
    """All images without one count as one source, since some may be of one infant."""
    return str(image["image_source"]).split("&t=")[0]


def subset(coco: Coco, images: list[dict[str, Any]], path: Path) -> Path:
    ids = {image["id"] for image in images}
    annotations = [one for one in coco["annotations"] if one["image_id"] in ids]
    path.write_text(json.dumps(coco | {"images": images, "annotations": annotations}))
    return path


def joints_of(entry: dict[str, Any]) -> Array:
    return np.array(entry["keypoints"], float).reshape(-1, 3)[:17]


def trunk_of(joints: Array) -> float:
    return float(np.linalg.norm(joints[5:7, :2].mean(axis=0) - joints[11:13, :2].mean(axis=0)))


def blur_faces(labels: Path, images: Path, folder: Path) -> None:
    """A square of 0.8 trunks about the points of the face."""
    folder.mkdir(exist_ok=True)
    coco = json.loads(labels.read_text())
    names = {image["id"]: image["file_name"] for image in coco["images"]}
    for annotation in coco["annotations"]:
        joints = joints_of(annotation)
        picture = cv2.imread(str(images / names[annotation["image_id"]]))
        assert picture is not None
        centre, half = joints[:5, :2].mean(axis=0), 0.4 * trunk_of(joints)
        (left, top), (right, bottom) = np.clip([centre - half, centre + half], 0, None).astype(int)
        face = picture[top:bottom, left:right]
        face[:] = cv2.blur(face, (int(half), int(half)))
        cv2.imwrite(str(folder / names[annotation["image_id"]]), picture)


def score(labels: Path, images: Path, network: str | Path, folder: Path) -> Array:
    """For each labelled limb joint: whether it is within 0.2 trunks, and how sure it is called."""
    options = ["--images", images, "--pose-model", network, "-o", folder / "score", "-q"]
    measure([KINFANT, "tracker", "score", labels, *map(str, options)])
    predictions = json.loads((folder / "score" / "keypoints.json").read_text())
    found = {entry["image_id"]: joints_of(entry) for entry in predictions}
    rows = []
    for annotation in json.loads(labels.read_text())["annotations"]:
        truth, guess = joints_of(annotation), found[annotation["image_id"]]
        right = np.linalg.norm(guess[:, :2] - truth[:, :2], axis=1) <= 0.2 * trunk_of(truth)
        rows.append(np.column_stack([right, guess[:, 2]])[LIMBS][truth[LIMBS, 2] > 0])
    return np.concatenate(rows)


def tune(name: str, network: Path, *arguments: str | Path) -> None:
    usage = measure([KINFANT, "tracker", "tune", *arguments, "-o", network, "-q"])
    cost = f"{usage.wall_s / 60:.1f} min ({usage.cpu_s / 60:.1f} of CPU), {usage.peak_mb:.0f} MB"
    row(f"Tuning on {name}", "", cost, "20 min, 3,000 MB")


def folds_of(coco: Coco, supine: Coco, folder: Path) -> list[tuple[Path, Path]]:
    """Two pairs of annotations to tune on and to test, which share no source."""
    names = {image["file_name"] for image in supine["images"]}
    tested = [image for image in coco["images"] if image["file_name"] in names]
    others = [image for image in coco["images"] if image["posture"] != "Supine"]
    sources = [source_of(image) for image in tested]
    folds: list[list[str]] = [[], []]
    for source in sorted(set(sources), key=lambda one: (-sources.count(one), one)):
        min(folds, key=len).extend([source] * sources.count(source))
    return [
        (
            subset(
                coco, [i for i in tested + others if source_of(i) not in own], folder / f"l{k}.json"
            ),
            subset(coco, [i for i in tested if source_of(i) in own], folder / f"t{k}.json"),
        )
        for k, own in enumerate(folds)
    ]


def row(name: str, stock: str, tuned: str, target: str) -> None:
    print(f"  {name:44}{stock:>8}{tuned:>34}   {target}", flush=True)


def on_photographs(syrip: Path, supine: Path, folder: Path) -> float:
    """Gives the stock network's share of right joints."""
    coco = json.loads((syrip / "all.json").read_text())
    blur_faces(supine, syrip, folder / "blurred")
    plain, blurred = [], []
    for learned, tested in folds_of(coco, json.loads(supine.read_text()), folder):
        network = learned.with_suffix(".onnx")
        count = len(json.loads(learned.read_text())["images"])
        tune(f"{count} images", network, learned, "--images", syrip)
        plain.append(score(tested, syrip, network, folder))
        blurred.append(score(tested, folder / "blurred", network, folder))
    stock = [
        score(supine, at, "default", folder)[:, 0].mean() for at in (syrip, folder / "blurred")
    ]
    right, sure = np.concatenate(plain).T
    row("Within 0.2 trunks", f"{stock[0]:.1%}", f"{right.mean():.1%}", "92%")
    row(
        "With faces blurred",
        f"{stock[1]:.1%}",
        f"{np.concatenate(blurred)[:, 0].mean():.1%}",
        "90%",
    )
    near = abs(sure - 0.9) <= 0.05
    row(
        f"Right of the {near.sum()} called 85 to 95% sure",
        "",
        f"{right[near].mean():.1%}",
        "85 to 95%",
    )
    return float(stock[0])


def on_a_clip(clip: Path, folder: Path) -> Path:
    network = folder / "clip.onnx"
    tune(clip.name, network, clip)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        jobs = {
            name: pool.submit(analyze, video, folder / name, "--pose-model", str(network))
            for name, video in make_copies(clip, folder).items()
        }
    runs = {name: job.result() for name, job in jobs.items()}
    reported = np.mean([np.isfinite(runs[c].joints[:, LIMB_ENDS, 0]).mean() for c in COPIES])
    row("Limb ends reported", "", f"{reported:.1%}", "99%")
    row("Range of speeds: median, worst", "", spread(runs, SPEEDS), "3%, 6%")
    return network


def covered_ankles(clip: Path, networks: list[Path], folder: Path) -> None:
    """For 4 s, a cloth lies over the picture from 55% of its height down."""
    frames, rate_hz = load(clip)
    height, width = frames[0].shape[:2]
    folds = np.random.default_rng(1).integers(90, 170, (12, 9, 1), np.uint8).repeat(3, axis=2)
    cloth = cv2.resize(
        folds + np.array([50, 0, 0], np.uint8), (width, height), interpolation=cv2.INTER_CUBIC
    )
    for frame in frames[100:220]:
        frame[int(0.55 * height) :] = cloth[int(0.55 * height) :]
    video = save(frames[:300], rate_hz, folder / "covered.mp4")
    shares = [
        np.isfinite(track(video, "--pose-model", str(network), "--no-adapt")[100:220, -2:]).mean()
        for network in networks
    ]
    row("Covered ankles reported, by network", "", ", ".join(f"{s:.0%}" for s in shares), "0%")


def on_twenty_videos(clip: Path, folder: Path) -> None:
    """For the cost alone, since they are all of one infant."""
    frames, rate_hz = load(clip)
    videos = [save(frames[i:], rate_hz, folder / f"part-{i}.mp4") for i in range(20)]
    tune("20 copies of the clip", folder / "twenty.onnx", *videos)


def run(folder: Path) -> None:
    names = ("KINFANT_BENCH_SYRIP", "KINFANT_TEST_DATA", "KINFANT_BENCH_VIDEO")
    if not all(map(os.environ.get, names)):
        print(f"Skipped: set {', '.join(names)}.")
        return
    syrip, data, clip = (Path(os.environ[name]) for name in names)
    supine = data / "syrip" / "supine-dev.json"
    row("", "Stock", "Tuned", "Target")
    stock = on_photographs(syrip, supine, folder)
    after = score(supine, syrip, on_a_clip(clip, folder), folder)[:, 0].mean()
    row("SyRIP after tuning on that clip", f"{stock:.1%}", f"{after:.1%}", "2 points lost")
    covered_ankles(clip, sorted(folder.glob("*.onnx")), folder)
    on_twenty_videos(clip, folder)
