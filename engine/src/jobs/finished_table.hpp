// The record that generate() appends to the journal once all of a table's blocks are there.
#pragma once

#include "store/table_reader.hpp"
#include "table/origin.hpp"

namespace sgtab {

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

}  // namespace sgtab
