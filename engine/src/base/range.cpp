// Compares lists of ranges without listing their members.

#include "base/range.hpp"

#include <algorithm>

namespace sgtab {

bool members_precede(std::span<const Range> a, std::span<const Range> b) {
  const auto [mine, theirs] = std::ranges::mismatch(a, b);
  if (mine == a.end() || theirs == b.end()) return theirs != b.end();
  if (mine->first != theirs->first) return mine->first < theirs->first;
  // After the shorter run comes a larger member than the longer run has there, or the end.
  return mine->last < theirs->last ? mine + 1 == a.end() : theirs + 1 != b.end();
}

}  // namespace sgtab
