// Where a job saves its work. By default that is beside the output, so that the same command finds it again.
#pragma once

#include <filesystem>

#include "base/fail.hpp"
#include "run/descriptor.hpp"
#include "sgtab/options.hpp"

namespace sgtab {

inline std::filesystem::path default_checkpoint(const std::filesystem::path& output) {
  return output.string() + ".checkpoint";
}

/// The one that the options name, or else the one beside the output. Empty if there is neither.
inline std::filesystem::path checkpoint_for(const std::filesystem::path& output, const Options& options) {
  const auto real_path = [](const auto& path) { return weakly_canonical(absolute(link_target(path))); };
  if (output.empty()) return options.checkpoint;
  if (options.checkpoint.empty()) return default_checkpoint(output);
  if (real_path(options.checkpoint) == real_path(output)) {
    fail(Fault::input, "'{}' can't be both the output and the checkpoint", output.string());
  }
  return options.checkpoint;
}

}  // namespace sgtab
