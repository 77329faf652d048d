#pragma once

#include <mutex>

#include "store/table_job.hpp"
#include "store/table_reader.hpp"

namespace sgtab {

/// The file that a job extends, and where each of the job's rules is in it.
class EarlierFile {
 public:
  EarlierFile(const OutputClaim& claim, const TableJob& job) : reader_(open(claim)) {
    const std::optional<ShardMark> mark = ShardMark::read(reader_.file());
    if (mark.has_value() != job.mark.has_value() || (mark && reader_.size() != job.rules.size())) {
      refuse(claim, "it is another share of the rules");
    }
    for (const Rule& rule : job.rules) {
      const std::optional<std::size_t> table = reader_.find(rule);
      if (!table) refuse(claim, "it holds no table of " + quote(rule.text()));
      if (reader_.row(*table).kind != job.kind)
        refuse(claim, job.kind == Kind::value ? "it holds outcomes" : "it holds values");
      tables_.push_back(*table);
    }
  }

  [[nodiscard]] TableReader& reader() { return reader_; }
  [[nodiscard]] std::size_t table_of(std::size_t rule) const { return tables_[rule]; }

  /// A column for one thread at a time. Handed on, its cache spares small tables from each unpacking a chunk.
  std::unique_ptr<Column> borrow_values() {
    const std::scoped_lock lock(mutex_);
    if (spare_values_.empty()) return reader_.open_values();
    std::unique_ptr<Column> column = std::move(spare_values_.back());
    spare_values_.pop_back();
    return column;
  }
  void give_back(std::unique_ptr<Column> column) {
    const std::scoped_lock lock(mutex_);
    spare_values_.push_back(std::move(column));
  }

 private:
  [[noreturn]] static void refuse(const OutputClaim& claim, std::string_view why) {
    fail(Fault::input, "'{}' exists and can't be extended ({}): --force replaces it", claim.path().string(),
         why);
  }

  static TableReader open(const OutputClaim& claim) {
    try {
      return TableReader(FileReader(claim.path()));
    } catch (const Error& error) {
      refuse(claim, error.what());
    }
  }

  TableReader reader_;
  std::vector<std::size_t> tables_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Column>> spare_values_;
};

}  // namespace sgtab
