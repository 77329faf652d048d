// The family of octal codes. A code's digits are its number, written in octal: with three digits, rule 10 is
// 4.012. Those that begin with 0 count from 0.001, so their rule 10 is 0.013.

#include "base/fail.hpp"
#include "games/numbering.hpp"

namespace sgtab {
namespace {

class OctalCodes final : public Numbering {
 public:
  explicit OctalCodes(const OctalOptions& shape) : shape_(shape) {
    constexpr unsigned kMostDigits = 20;
    if (shape.digits < 1 || shape.digits > kMostDigits)
      fail(Fault::input, "a family of codes has from 1 to 20 digits, not {}", shape.digits);
    if (shape.lead != 0 && shape.lead != 4)
      fail(Fault::input, "an octal code begins with 0 or 4, not {}", shape.lead);
  }

  [[nodiscard]] std::uint64_t size() const override {
    constexpr unsigned kBitsOfDigit = 3;
    return (std::uint64_t{1} << (kBitsOfDigit * shape_.digits)) - skipped();
  }
  [[nodiscard]] Rule rule(std::uint64_t number) const override {
    return Rule::parse(fmt::format("{}.{:0{}o}", shape_.lead, number + skipped(), shape_.digits));
  }
  [[nodiscard]] Batch batch(std::uint64_t first, std::size_t count) const override {
    return {first, std::vector<std::uint64_t>(count), std::vector<FewMoves>(count)};
  }
  [[nodiscard]] std::string description() const override {
    return fmt::format("the octal codes {}.{}", shape_.lead, std::string(shape_.digits, '?'));
  }
  [[nodiscard]] bool has_masks() const override { return false; }
  [[nodiscard]] bool has_profiles() const override { return true; }

 private:
  // 0.0 has no moves.
  [[nodiscard]] std::uint64_t skipped() const { return shape_.lead == 0 ? 1 : 0; }

  OctalOptions shape_;
};

}  // namespace

Family Family::octal(const OctalOptions& shape) {
  return Numbering::wrap(std::make_shared<OctalCodes>(shape));
}

}  // namespace sgtab
