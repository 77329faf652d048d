#pragma once

#include "jobs/earlier_file.hpp"
#include "store/table_writer.hpp"
#include "table/saved_blocks.hpp"

namespace sgtab {

/// The journal's record of a finished table.
struct Finished {
  TableRow row;
  unsigned width = 1;
  std::string kernel;
  std::uint64_t microseconds = 0;
  Origin origin{};  ///< Releases before 0.1.2 left it out.

  template <class Self, class Visit>
  static auto fields(Self& self, Visit visit) {
    auto& period = self.row.period;
    return visit(self.row.kind, self.row.last_heap, self.row.stored_heaps, period.status, period.period,
                 period.preperiod, period.saltus, period.heaps_examined, period.criterion, self.row.digest,
                 self.width, self.kernel, self.microseconds);
  }
  [[nodiscard]] Bytes encode() const {
    return fields(*this, [&](const auto&... all) {
      return ByteWriter(all..., row.depth, origin.made_by, origin.fault).bytes();
    });
  }
  static Finished decode(ByteReader in) {
    Finished finished;
    fields(finished, [&](auto&... all) { in.read(all...); });
    if (in.has_more()) in.read(finished.row.depth);
    if (in.has_more()) in.read(finished.origin.made_by, finished.origin.fault);
    return finished;
  }
};

/// The finished tables of a journal, in the place of those that they extend.
class Assembly final : public TableList {
 public:
  Assembly(const TableJob& job, const Journal& journal, EarlierFile* earlier)
      : job_(job),
        journal_(journal),
        earlier_(earlier),
        rule_of_(earlier != nullptr ? earlier->reader().size() : job.rules.size()) {
    for (const Record& record : journal.records(Tag::table)) {
      const std::size_t rule = record.key.item;
      rule_of_.at(earlier != nullptr ? earlier->table_of(rule) : rule) = rule;
    }
  }

  [[nodiscard]] std::optional<Finished> finished(std::size_t table) const {
    if (!rule_of_[table] && earlier_ == nullptr)
      fail(Fault::file, "the checkpoint '{}' lacks a table", journal_.path().string());
    if (!rule_of_[table]) return {};
    return Finished::decode(journal_.read(journal_.records(Tag::table, *rule_of_[table]).front()));
  }

  [[nodiscard]] std::size_t size() const override { return rule_of_.size(); }
  [[nodiscard]] std::string_view rule(std::size_t table) const override {
    return earlier_ != nullptr ? earlier_->reader().rule_text(table) : job_.rules[table].text();
  }
  [[nodiscard]] TableRow row(std::size_t table) const override {
    const std::optional<Finished> made = finished(table);
    return made ? made->row : earlier_->reader().row(table);
  }
  [[nodiscard]] Origin origin(std::size_t table) const override {
    const std::optional<Finished> made = finished(table);
    return made ? made->origin : earlier_->origin(table);
  }
  [[nodiscard]] unsigned width(std::size_t table) const override {
    const std::optional<Finished> made = finished(table);
    return made ? made->width : earlier_->reader().values().width();
  }
  Piece block(std::size_t table, Heap index, std::size_t count) override {
    if (!rule_of_[table]) return copy_block(earlier_->reader(), table, index, count);
    return SavedBlocks(journal_, *rule_of_[table]).piece(index, count);
  }

 private:
  const TableJob& job_;
  const Journal& journal_;
  EarlierFile* earlier_;
  std::vector<std::optional<std::size_t>> rule_of_;
};

}  // namespace sgtab
