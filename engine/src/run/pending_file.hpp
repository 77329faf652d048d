// An output appears whole or not at all: it is written under another name, and takes its own at the end,
// unless another run has put a file there meanwhile.
#pragma once

#include <optional>

#include "run/descriptor.hpp"

namespace sgtab {

/// What is at a path when a run begins. The run may replace that file and no other.
class OutputClaim {
 public:
  /// Throws if the path is a folder or a device, or its folder is missing.
  explicit OutputClaim(const std::filesystem::path& path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] bool exists() const { return stamp_.has_value(); }
  /// Throws Fault::input if there is a file, unless `force` allows replacing it.
  void require_free(bool force) const;
  /// Throws Fault::file if another run has put a file there since.
  void check_unchanged() const;
  /// Throws Fault::limit unless the disk has so many bytes free.
  void require_space(double bytes) const;

 private:
  /// The inode, and the second and nanosecond of the last change.
  using Stamp = std::tuple<std::uint64_t, std::int64_t, std::int64_t>;
  [[nodiscard]] std::optional<Stamp> stamp() const;

  std::filesystem::path path_;
  std::optional<Stamp> stamp_;
};

/// A file under a temporary name, which is removed unless it is published.
class PendingFile {
 public:
  /// Also clears away what killed runs left beside this output.
  explicit PendingFile(const OutputClaim& claim);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  [[nodiscard]] const std::filesystem::path& path() const { return file_.path(); }
  void start_sync() { file_.start_sync(); }
  /// Gives the finished file its final name, durably.
  void publish();

 private:
  const OutputClaim& claim_;
  Descriptor file_;
};

}  // namespace sgtab
