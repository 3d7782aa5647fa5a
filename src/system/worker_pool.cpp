#include "system/worker_pool.h"

#include "core/error.h"
#include "core/interrupt.h"

namespace kinfant::system {

void require_threads(int threads) {
  if (threads < 1) {
    throw input_error("`threads` is {}. Give 1 or more.", threads);
  }
}

WorkerPool::WorkerPool(ThreadShares shares) {
  for (int i = 0; i < shares.working; ++i) {
    threads_.emplace_back([this] { work(); });
  }
}

WorkerPool::~WorkerPool() {
  const std::scoped_lock lock(mutex_);
  closing_ = true;
  changed_.notify_all();
}

void WorkerPool::enqueue(std::function<void()> task, Turn turn) {
  if (threads_.empty()) {
    task();
    return;
  }
  const std::scoped_lock lock(mutex_);
  queue_.emplace(turn == Turn::kFirst ? queue_.begin() : queue_.end(),
                 [task = std::move(task), stop = current_stop_token()] {
                   const StopScope scope(stop);
                   task();
                 });
  changed_.notify_one();
}

void WorkerPool::work() {
  while (true) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return closing_ || !queue_.empty(); });
    if (closing_) {
      return;
    }
    const std::function<void()> task = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();
    task();
  }
}

}  // namespace kinfant::system
