// Guy and Smith's criterion for a code with no tail, and the two codes whose values a theorem states.
//
// Kayles, 0.77, repeats with period 12 from heap 71. Its moves leave 2 heaps at most, and its last digit is
// at place 2, so that is proved by 2 * (71 + 12) + 2 = 168 heaps.

#include "games/codes/code_game.hpp"
#include "period/criteria.hpp"

namespace sgtab {
namespace {

class GuySmith final : public Criterion {
 public:
  explicit GuySmith(const Code& code) : most_heaps_(code.most_heaps()), last_place_(code.last_place()) {}

  [[nodiscard]] std::string_view name() const override { return "guy-smith"; }
  [[nodiscard]] bool allows_saltus() const override { return false; }

  [[nodiscard]] Heap heaps_needed(const Repeat& repeat) const override {
    return most_heaps_ * (std::max<Heap>(repeat.preperiod, 1) + repeat.period) + last_place_;
  }

  // The bound holds exactly when the repeats reach back over all but one part in `most_heaps` of the rest.
  [[nodiscard]] std::optional<Repeat> prove(ValueSource& values, Heap count) const override {
    const Heap part = saturating_sub(count, last_place_) / most_heaps_;
    if (part <= 1) return {};
    const auto repeat =
        last_recurrence(Keys(values, false), count, std::max<Heap>(count - part, 1), part - 1);
    return repeat && heaps_needed(*repeat) <= count ? repeat : std::nullopt;
  }

  [[nodiscard]] Heap first_look(Heap /*end*/) const override { return kHeapsOfFirstLook; }

  // Heaps get ever dearer, so the run should stop right at the bound. A proof needs twice the heaps that
  // first show its repeat, and looks that are half as far again apart see that repeat in time.
  [[nodiscard]] Heap next_look(ValueSource& values, Heap count, Heap /*end*/) const override {
    const Heap regular = count + count / 2;
    const Heap soonest = count + count / 64 + 1;
    const Heap last_eighth = count / 8 + 1;
    const std::optional<Repeat> seen = last_recurrence(Keys(values, false), count, last_eighth, count);
    return std::clamp(seen ? heaps_needed(*seen) : regular, soonest, regular + 1);
  }

 private:
  static constexpr Heap kHeapsOfFirstLook = 128;

  Heap most_heaps_;
  Heap last_place_;
};

}  // namespace

std::unique_ptr<Criterion> code_criterion(const Game& game, Kind /*kind*/) {
  if (game.as<CodeGame>() == nullptr) return nullptr;
  const Code& code = code_of(game);
  if (code.is_nim())
    return std::make_unique<StatedRepeat>(Repeat{.period = 1, .preperiod = 0, .saltus = 1}, 2);
  if (code.is_laskers_nim())
    return std::make_unique<StatedRepeat>(Repeat{.period = 4, .preperiod = 1, .saltus = 4}, 5);
  if (!code.tail.empty() || code.splits != Code::Splits::all) return nullptr;
  return std::make_unique<GuySmith>(code);
}

}  // namespace sgtab
