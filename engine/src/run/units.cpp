// Each worker takes the next unit until there is none. One that fails stops the others, and their stops must
// not hide its error.

#include "run/units.hpp"

#include "base/parallel.hpp"

namespace sgtab {

void check_shard(const Shard& shard) {
  if (shard.index >= shard.count)
    fail(Fault::input, "there is no shard {}/{}: they count from 0", shard.index, shard.count);
}

void run_units(Job& job, const UnitWork& work, const NextUnit& next) {
  std::mutex mutex;
  std::exception_ptr failure;
  bool only_stopped = true;
  const auto record_failure = [&](bool stopped) {
    job.request_stop();
    const std::scoped_lock lock(mutex);
    if (!failure || (only_stopped && !stopped)) failure = std::current_exception();
    only_stopped = only_stopped && stopped;
  };
  const auto take_units = [&](std::size_t /*worker*/) {
    try {
      while (const std::optional<std::uint64_t> unit = next()) {
        job.throw_if_stopped();
        work.run(*unit);
        job.keep_alive();
      }
    } catch (const Error& error) {
      record_failure(error.fault() == Fault::stopped);
    } catch (...) {
      record_failure(false);
    }
  };
  with_threads(work.threads, [&] { parallel_for_each(work.threads, work.workers, take_units); });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace sgtab
