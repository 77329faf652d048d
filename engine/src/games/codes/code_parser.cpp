// Reads a take-and-break game by its name, or as a code with any tail in brackets:
//
//     code = [digit] "." {digit} ["[" digit {digit} "]"]
//
// CGSuite has more notation. Each piece of it is refused by name, so that none is read as something else.

#include <algorithm>
#include <array>

#include "base/fail.hpp"
#include "base/lines.hpp"
#include "games/codes/code.hpp"

namespace sgtab {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kNamedCodes{
    {{"kayles", "0.77"},
     {"dawsons-chess", "0.137"},
     {"dawsons-kayles", "0.07"},
     {"officers", "0.6"},
     {"laskers-nim", "4.[3]"},
     {"grundy", "4!.0"},
     {"couples", "couples"}}};

bool has_single_dot(std::string_view text) {
  if (text.find('@') != std::string_view::npos) return false;  // The dot is in a path.
  for (std::size_t dot = text.find('.'); dot != std::string_view::npos; dot = text.find('.', dot + 2)) {
    if (text.substr(dot, 2) != "..") return true;
  }
  return false;
}

std::string_view name_of_unsupported(char letter) {
  switch (letter) {
    case '!': return "CGSuite's modifier for unequal heaps, which sgtab has only in 4!.0";
    case '?':
    case '=': return "one of CGSuite's modifiers on the heaps left, which sgtab lacks";
    case '&': return "CGSuite's way to combine digits, which sgtab lacks";
    case '{':
    case '(': return "the start of a CGSuite digit in brackets, which sgtab lacks";
    default: break;
  }
  if (letter >= 'g' && letter <= 'v') return "a digit past F, whose moves leave more than three heaps";
  return "not a digit from 0 to F";
}

// Cuts the tail to its least period, and starts it as early as it can: 0.137[3737] becomes 0.1[37].
// No tail counts as one of zeros, so 0.770 becomes 0.77.
void shorten_tail(Code& code) {
  std::vector<std::uint8_t>& tail = code.tail;
  for (std::size_t size = 1; size < tail.size(); ++size) {
    const auto second = tail.begin() + static_cast<std::ptrdiff_t>(size);
    if (tail.size() % size == 0 && std::equal(second, tail.end(), tail.begin())) tail.resize(size);
  }
  if (tail.empty()) tail = {0};
  while (code.digits.size() > 1 && code.digits.back() == tail.back()) {
    std::ranges::rotate(tail, tail.end() - 1);
    code.digits.pop_back();
  }
  if (tail == std::vector<std::uint8_t>{0}) tail.clear();
}

class CodeParser {
 public:
  explicit CodeParser(std::string_view text) : text_(text), lower_(lower_case(text)) {}

  Code parse() {
    Code code;
    if (!accept('.')) {
      code.digits[0] = digit();
      if (!accept('.')) {
        digit();  // Refuses what is no digit at all, with a better message.
        refuse_at(place_ - 1, "a second digit before the point");
      }
      const bool only_splits = (code.digits[0] & (Code::kNoHeap | Code::kOneHeap)) == 0;
      if (!only_splits) refuse_at(0, "before the point, where only 0, 4, 8 or C can stand");
    } else if (at_end()) {
      refuse_at(0, "followed by no digit");
    }
    while (!at_end() && lower_[place_] != '[') code.digits.push_back(digit());
    if (const std::size_t bracket = place_; accept('[')) {
      do {
        if (at_end()) refuse_at(bracket, "never closed");
        code.tail.push_back(digit());
      } while (!accept(']'));
      if (!at_end()) refuse_at(place_, "after the tail, which repeats for ever");
    }
    shorten_tail(code);
    return code;
  }

 private:
  [[nodiscard]] bool at_end() const { return place_ == lower_.size(); }

  bool accept(char letter) {
    if (at_end() || lower_[place_] != letter) return false;
    ++place_;
    return true;
  }

  std::uint8_t digit() {
    const std::size_t value = std::string_view("0123456789abcdef").find(lower_[place_]);
    if (value == std::string_view::npos) refuse_at(place_, name_of_unsupported(lower_[place_]));
    ++digits_;
    if (digits_ > Code::kMostDigits + 1) fail(Fault::input, "{} has more than 1,000 digits", quote(text_));
    ++place_;
    return static_cast<std::uint8_t>(value);
  }

  [[noreturn]] void refuse_at(std::size_t place, std::string_view why) const {
    fail(Fault::input, "in the code {}, {} at position {} is {} (moves with a decimal point need 'sub:')",
         quote(text_), quote(text_.substr(place, 1)), place + 1, why);
  }

  std::string_view text_;
  std::string lower_;
  std::size_t place_ = 0;
  std::size_t digits_ = 0;
};

}  // namespace

std::vector<std::string_view> Code::names() {
  std::vector<std::string_view> names(kNamedCodes.size());
  std::ranges::transform(kNamedCodes, names.begin(), [](const auto& named) { return named.first; });
  return names;
}

std::optional<Code> Code::parse(std::string_view text) {
  constexpr std::size_t kLongerThanAnyName = 20;
  const std::string head = lower_case(text.substr(0, kLongerThanAnyName));
  for (const auto& [name, code] : kNamedCodes) {
    if (head == name) text = code;
  }
  if (text == "couples") return Code{{kTwoHeaps}, {}, Splits::not_of_two};
  const bool is_grundys_game =
      text.starts_with("4!.") && text.find_first_not_of('0', 3) == std::string_view::npos;
  if (is_grundys_game) return Code{{kTwoHeaps}, {}, Splits::unequal};
  if (!has_single_dot(text)) return {};
  return CodeParser(text).parse();
}

}  // namespace sgtab
