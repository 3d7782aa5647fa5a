#pragma once

namespace kinfant::system {

/// The cores that this process may use, which on a cluster are fewer than the machine's.
[[nodiscard]] int available_cores();

/// For a forked process, where it and the others keep all the machine's cores busy in any case.
/// From now on `available_cores` gives its share of them.
void assume_cores(int cores);

/// The threads of two stages that run side by side.
struct ThreadShares {
  int coding = 1;   // Decode or encode a video, the caller among them.
  int working = 0;  // Work on its pictures. With none, the caller does.
};

/// Together they keep at most `threads` cores busy. Where there are no more cores than that, each
/// stage may use them all, so that none idles while the other stage is the slower.
[[nodiscard]] ThreadShares share_threads(int threads, int cores = available_cores());

}  // namespace kinfant::system
