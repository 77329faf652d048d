// A checkpoint is a journal: one file of checksummed records, which are only ever appended. Saving costs
// what is new, and whatever a kill leaves half-written fails its checksum and is cut off on opening.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "run/descriptor.hpp"
#include "run/digest.hpp"

namespace sgtab {

enum class Tag : std::uint64_t { task, progress, block, hashes, state, table, unit, rules };

/// Of records with one key, the last counts.
struct RecordKey {
  Tag tag = Tag::task;
  std::uint64_t item = 0;  ///< The table, the rule or the unit of work.
  std::uint64_t part = 0;
  friend auto operator<=>(const RecordKey&, const RecordKey&) = default;
};

struct Record {
  RecordKey key;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

/// What a journal is for: its first record.
struct Task {
  std::string description;  ///< For people.
  Hash identity{};          ///< Of everything that decides the result.
  std::string unit;         ///< Of progress.
  std::uint64_t total = 0;
};

/// Safe to use from many threads, except for reindex().
class Journal {
 public:
  using Forward = std::function<void(const RecordKey&, std::span<const std::byte>)>;

  /// Opens or creates the task's journal, and locks it. Throws Fault::input if it holds another task's
  /// work, unless `force` discards that, and Fault::file if another run holds it.
  Journal(const std::filesystem::path& path, const Task& task, bool force);
  /// Reads a journal as it stands.
  explicit Journal(const std::filesystem::path& path);
  /// Another process's journal: reads these of its records, and hands new ones to `forward`.
  Journal(const std::filesystem::path& path, std::vector<Record> records, Forward forward);

  static bool is_journal(const std::filesystem::path& path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const Task& task() const { return task_; }
  /// Whether it was opened with work in it, or has been committed since.
  [[nodiscard]] bool holds_saved_work() const { return saved_; }
  /// The progress at the last commit before opening.
  [[nodiscard]] std::uint64_t saved_progress() const;

  /// Of those there on opening or at the last reindex(), in the order of their keys.
  [[nodiscard]] std::span<const Record> records() const { return index_; }
  [[nodiscard]] std::span<const Record> records(Tag tag) const;
  [[nodiscard]] std::span<const Record> records(Tag tag, std::uint64_t item) const;
  [[nodiscard]] ByteReader read(const Record& record) const;

  void append(const RecordKey& key, std::span<const std::byte> bytes);
  /// Makes all that was appended survive a crash of the machine.
  void commit(std::uint64_t progress);
  /// Makes all that was appended visible to records().
  void reindex();
  void remove();

 private:
  void load();
  void flush();

  std::filesystem::path path_;
  std::unique_ptr<Descriptor> file_;
  Forward forward_;
  Task task_;
  bool saved_ = false;
  std::vector<Record> index_;

  std::mutex mutex_;
  std::uint64_t written_ = 0;
  Bytes pending_;
  std::vector<Record> appended_;
};

}  // namespace sgtab
