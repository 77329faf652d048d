// Which tables the fault of 0.1.0 in the sparse kernel could reach: only those with large values or a great
// depth. Where the values aren't at hand, the number of a heap's options bounds them.

#include "games/codes/code_game.hpp"
#include "kernels/old_faults.hpp"

namespace sgtab {

// The sparse kernel kept a stale mark once values reached 320, and could keep another past a depth of 5,120.
bool may_keep_stale_marks(const UnmarkedValues& table) {
  constexpr std::uint64_t kFirstUnsafeValue = 320;
  constexpr Heap kFirstUnsafeDepth = 5120;
  const auto* coded = table.game.as<CodeGame>();
  if (coded == nullptr || !coded->traits().may_split() || !coded->code().is_octal()) return false;
  if (table.depth >= kFirstUnsafeDepth) return true;
  if (table.values == nullptr) {
    const Code& code = coded->code();
    const Heap most_options =
        code.digits.size() + code.places_with(Code::kTwoHeaps).size() * (table.heaps / 2);
    return most_options >= kFirstUnsafeValue;
  }
  bool is_large = false;
  for (Heap first = 0; first < table.heaps && !is_large; first += kBlockHeaps) {
    const Values block = table.values->read(first, std::min(kBlockHeaps, table.heaps - first));
    is_large = block.visit([](auto cells) { return std::uint64_t{largest_of(cells)} >= kFirstUnsafeValue; });
  }
  return is_large;
}

}  // namespace sgtab
