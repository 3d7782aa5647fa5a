"""A command's peak memory is its own, however large the benchmark that measures it."""

import subprocess
import sys
import unittest

from measure import measure

MB = 2**20


class Measure(unittest.TestCase):
    def test_leaves_out_the_memory_of_the_caller(self) -> None:
        ballast = b"x" * (200 * MB)
        usage = measure([sys.executable, "-c", f"b'x' * {50 * MB}"])
        self.assertGreater(usage.peak_mb, 50)
        self.assertLess(usage.peak_mb, len(ballast) / MB / 2)

    def test_raises_if_the_command_fails(self) -> None:
        with self.assertRaises(subprocess.CalledProcessError):
            measure(["false"])


if __name__ == "__main__":
    unittest.main()
