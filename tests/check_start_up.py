"""The program is not linked to the libraries that it is meant to load on first use."""

import subprocess
import sys

ON_FIRST_USE = ["libtorch", "libavfilter", "libopencv_imgcodecs", "libopencv_video"]

linked = subprocess.check_output(["ldd", sys.argv[1]], text=True)
assert "libavcodec" in linked, linked
too_early = [name for name in ON_FIRST_USE if name in linked]
assert not too_early, f"Every command would wait for {too_early}. Call them through SharedLibrary."
