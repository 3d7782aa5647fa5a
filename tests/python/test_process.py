"""Signals, threads, other processes and other packages."""

import threading

import pytest

import kinfant

TASK = {"target": "movement", "positive": "fidgety-absent"}
ENDLESS = {"methods": "histograms", "permutations": 100_000}


def test_a_long_call_lets_other_threads_run_and_stops_when_its_progress_raises(study):
    """The other thread can only answer while the call has let go of the GIL."""
    asked, answered = threading.Event(), threading.Event()
    threading.Thread(target=lambda: asked.wait() and answered.set(), daemon=True).start()

    def progress(task, done, total):
        if task.startswith("Shuffling") and 0 < done < total:
            if answered.is_set():
                raise StopIteration
            asked.set()

    with pytest.raises(StopIteration):
        kinfant.evaluate(study, **TASK, **ENDLESS, progress=progress)


@pytest.mark.parametrize(
    "work",
    [
        f"kinfant.evaluate(study, **task, **{ENDLESS}, progress=press)",
        "kinfant.train(study, **task, method=network, progress=press)",
        "kinfant.evaluate(study, **task, methods=kinfant.Method('mine', stuck), threads=2)",
        "kinfant.batch(sys.argv[1] + '/cohort.csv', 'study', threads=1, progress=press)",
    ],
)
def test_ctrl_c_stops_a_call_and_leaves_no_thread(script, cohort, work):
    printed = script(
        f"""
        import os, signal, sys, threading, time
        import kinfant

        signal.signal(signal.SIGINT, signal.default_int_handler)
        study = kinfant.Study(sys.argv[1] + "/study")
        task = {TASK}

        def press(task, done, total):
            if task.startswith(("Shuffling", "Testing faigcn", "Analysing")) and not pressed:
                pressed.append(os.kill(os.getpid(), signal.SIGINT))

        def stuck(poses):
            press("Shuffling", 0, 1)
            time.sleep(10_000)

        pressed = []
        network = kinfant.Method("faigcn", epochs=5000)
        threads = len(os.listdir("/proc/self/task"))
        try:
            {work}
        except KeyboardInterrupt:
            while len(os.listdir("/proc/self/task")) > threads:
                time.sleep(0.01)
            print(open(f"/proc/self/task/{{os.getpid()}}/children").read() or "no children")
            print(kinfant.analyze(study.poses(0)).assessable)
        """,
        cohort,
    )
    assert printed == "no children\nTrue\n"


def test_a_bar_shows_progress_after_a_second(capsys):
    from kinfant._progress import Watch

    with Watch(True) as watch:
        watch("Tracking", 1, 4)
        assert capsys.readouterr().err == ""
        watch._started -= 2
        watch("Tracking", 2, 4)
    assert "Tracking:  50%" in capsys.readouterr().err


def test_python_exits_cleanly_while_a_daemon_thread_is_at_work(script, cohort):
    printed = script(
        f"""
        import sys, threading
        import kinfant

        started = threading.Event()
        options = dict({TASK}, **{ENDLESS}, progress=lambda *_: started.set())
        threading.Thread(None, kinfant.evaluate, "", sys.argv[1:], options, daemon=True).start()
        print(started.wait())
        """,
        cohort / "study",
    )
    assert printed == "True\n"


def test_results_are_the_same_in_threads_and_other_processes(script, cohort):
    printed = script(
        f"""
        import multiprocessing, sys
        import joblib
        import kinfant

        def work(study, model, i):
            result = kinfant.analyze(study.poses(i), models=model)
            return result, kinfant.evaluate(study, **{TASK}, methods="histograms", noise_infants=0)

        def facts(found):
            return [(r.details, r.cleaned.xy.tobytes(), r._report(), e.details) for r, e in found]

        if __name__ == "__main__":
            study = kinfant.Study(sys.argv[1])
            method = kinfant.Method("faigcn", epochs=1)
            model = kinfant.train(study, **{TASK}, method=method, folds=0)
            jobs = [(study, model, i) for i in range(2)]
            expected = facts(work(*job) for job in jobs)
            for backend in ("loky", "threading"):
                found = joblib.Parallel(2, backend)(joblib.delayed(work)(*job) for job in jobs)
                print(facts(found) == expected)
            for start in ("fork", "spawn"):
                with multiprocessing.get_context(start).Pool(2) as pool:
                    print(facts(pool.starmap(work, jobs)) == expected)
            print(facts(work(*job) for job in jobs) == expected)
        """,
        cohort / "study",
    )
    assert printed.split() == ["True"] * 5


@pytest.mark.parametrize("first", [True, False])
def test_it_works_before_or_after_other_packages(script, cohort, first):
    others = "import torch, cv2, onnxruntime, h5py"
    printed = script(
        f"""
        import sys
        {"" if first else others}
        import kinfant
        study = kinfant.Study(sys.argv[1])
        model = kinfant.train(study, **{TASK}, method=kinfant.Method("faigcn", epochs=1), folds=0)
        {others}
        import numpy as np

        threads = torch.get_num_threads()
        poses = study.poses(0)
        with h5py.File("sleap.h5", "w") as file:
            file["tracks"] = poses.xy.transpose(2, 1, 0)[np.newaxis]
            file["node_names"] = np.array(poses.joints, "S")
            file["track_names"] = np.array(["infant"], "S")
            file["track_occupancy"] = np.ones((len(poses), 1), np.uint8)
        print(np.array_equal(kinfant.read_poses("sleap.h5", fps=30).xy, poses.xy))
        print(model.score(poses).score is not None)
        print(torch.ones(3).sum().item() == 3 and torch.get_num_threads() == threads)
        print(cv2.resize(np.ones((4, 4), np.uint8), (2, 2)).sum() == 4)
        print("CPUExecutionProvider" in onnxruntime.get_available_providers())
        print("torch_module" not in open("/proc/self/maps").read())
        """,
        cohort / "study",
    )
    assert printed.split() == ["True"] * 6


def test_importing_it_brings_no_slow_package(script):
    slow = "{'pandas', 'scipy', 'sklearn', 'tqdm', 'torch'}"
    assert script(f"import sys, kinfant; print({slow} & set(sys.modules))") == "set()\n"


def test_analyses_leave_no_memory_behind(script):
    """For each analysis, by the allocators' own counts. One track alone is 270,000 bytes."""
    printed = script(
        """
        import ctypes, gc, sys
        import kinfant, numpy as np

        class Counts(ctypes.Structure):
            _fields_ = [(f"n{i}", ctypes.c_size_t) for i in range(10)]

        counts = ctypes.CDLL(None).mallinfo2
        counts.restype = Counts

        def used(times):
            for _ in range(times):
                poses = kinfant.Poses(source.xy, source.joints, fps=30)
                result = kinfant.analyze(poses)
                result.cleaned.xy.sum(), result._repr_html_()
            gc.collect()
            sys._clear_type_cache()  # It keeps up to 4,096 names, in slots chosen by their address.
            return np.array([counts().n4 + counts().n7, sys.getallocatedblocks()])

        source = kinfant.simulate(seconds=20)
        before = used(60)  # Python's caches fill at first.
        print(*(used(100) - before) / 100)
        """
    )
    grown_bytes, grown_objects = map(float, printed.split())
    assert grown_bytes < 500
    assert grown_objects < 1
