// The statement that serves any game: it lists a heap's options, and takes the least value that none has. A
// game's second statement, if it has one, is chosen before it.

#include "verify/definition.hpp"

#include "base/fail.hpp"

namespace sgtab::verifying {
namespace {

// Only the values below a bound are marked, and the bound doubles until the mex is below it. So memory
// follows the true values, however absurd the stored ones are.
template <class T>
class OptionsDefinition final : public Definition {
 public:
  OptionsDefinition(const T* cells, Heap first, const Game& game)
      : cells_(cells), first_(first), game_(game) {}

  std::uint64_t value(Heap heap) override {
    for (;;) {
      ++stamp_;
      game_.for_each_option(heap, [this, heap](std::span<const Heap> parts) { mark(heap, parts); });
      const auto open = std::ranges::find_if(stamps_, [&](std::uint64_t stamp) { return stamp != stamp_; });
      if (open != stamps_.end()) return static_cast<std::uint64_t>(open - stamps_.begin());
      stamps_.resize(2 * stamps_.size());
    }
  }

 private:
  void mark(Heap heap, std::span<const Heap> parts) {
    ++steps_;
    std::uint64_t value = 0;
    for (const Heap part : parts) {
      if (part < first_ || part >= heap)
        fail(Fault::input, "in {}, heap {} can't move to {}", quote(game_.text()), heap, part);
      value ^= cells_[part - first_];
    }
    if (value < stamps_.size()) stamps_[value] = stamp_;
  }

  const T* cells_;
  Heap first_;
  const Game& game_;
  // A value is marked while its cell equals stamp_, so none need be cleared.
  std::vector<std::uint64_t> stamps_ = std::vector<std::uint64_t>(16);
  std::uint64_t stamp_ = 0;
};

class OptionsStatement final : public Statement {
 public:
  explicit OptionsStatement(const Game& game) : game_(game) {}

  [[nodiscard]] std::unique_ptr<Definition> over(const Values& cells, Heap first) const override {
    return definition_over<OptionsDefinition>(cells, first, game_);
  }

 private:
  const Game& game_;
};

}  // namespace

std::unique_ptr<Statement> statement_of(const Game& game, Heap end) {
  for (const auto offer : {&take_away_statement, &code_statement}) {
    if (std::unique_ptr<Statement> statement = offer(game, end)) return statement;
  }
  return std::make_unique<OptionsStatement>(game);
}

}  // namespace sgtab::verifying
