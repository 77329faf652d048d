// The general move finder, and the choice among finders.
//
// Where moves are bounded, the general finder lists those of a small heap, and shifts what they leave.

#include "play/move_finder.hpp"

#include <set>

#include "base/fail.hpp"
#include "games/game.hpp"

namespace sgtab {
namespace {

/// Keeps the first of the options that have a value. Their heaps are looked up many at a time.
class OptionSifter {
 public:
  OptionSifter(const Table& table, const Natural& value, std::size_t most)
      : table_(table), value_(value), most_(most) {}

  void add(Parts parts) {
    constexpr std::size_t kOptionsAtOnce = 4096;
    waiting_.push_back(std::move(parts));
    if (waiting_.size() == kOptionsAtOnce) sift();
  }

  std::vector<Parts> take_first() {
    sift();
    return {first_.begin(), first_.end()};
  }

 private:
  void sift() {
    std::vector<Natural> heaps;
    for (const Parts& parts : waiting_) heaps.insert(heaps.end(), parts.begin(), parts.end());
    const std::vector<Natural> values = table_.values(heaps);
    auto next_value = values.begin();
    for (Parts& parts : waiting_) {
      Natural sum;
      for (std::size_t part = 0; part < parts.size(); ++part) {
        sum = sum ^ *next_value;
        ++next_value;
      }
      if (sum == value_) first_.insert(std::move(parts));
      if (first_.size() > most_) first_.erase(std::prev(first_.end()));
    }
    waiting_.clear();
  }

  const Table& table_;
  const Natural& value_;
  std::size_t most_;
  std::vector<Parts> waiting_;
  std::set<Parts> first_;
};

class GeneralFinder final : public MoveFinder {
 public:
  explicit GeneralFinder(const Table& table) : table_(table), game_(Game::of(table.rule())) {}

  [[nodiscard]] std::vector<Parts> find(const Natural& heap, const Natural& value,
                                        std::size_t most) const override {
    const Heap listed = heap_with_same_moves(heap);
    const Natural shift = heap - listed;
    OptionSifter sifter(table_, value, most);
    game_.for_each_option(listed, [&](std::span<const Heap> left) {
      Parts parts;
      for (const Heap part : left) parts.push_back(shift + part);
      sifter.add(std::move(parts));
    });
    return sifter.take_first();
  }

 private:
  // One past the longest move, so that every move leaves a heap to shift.
  [[nodiscard]] Heap heap_with_same_moves(const Natural& heap) const {
    const std::optional<Heap> longest = game_.traits().longest_move;
    if (longest && heap > *longest) return *longest + 1;
    if (heap.fits_uint64()) return heap.to_uint64();
    fail(Fault::limit, "the moves of {} can't be listed from a heap past 2^64-1", quote(game_.text()));
  }

  const Table& table_;
  const Game& game_;
};

}  // namespace

std::unique_ptr<MoveFinder> move_finder_for(const Component& component) {
  for (const auto offer : {&take_away_finder, &code_finder}) {
    if (std::unique_ptr<MoveFinder> finder = offer(component)) return finder;
  }
  return std::make_unique<GeneralFinder>(component.table);
}

}  // namespace sgtab
