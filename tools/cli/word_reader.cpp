#include "cli/word_reader.hpp"

#include <algorithm>
#include <charconv>

namespace sgtab::cli {

WordReader::WordReader(std::istream& input, std::string name, std::string_view also_split)
    : input_(&input), name_(std::move(name)), also_split_(also_split) {}

bool WordReader::is_separator(char letter) const {
  return letter == ' ' || (letter >= '\t' && letter <= '\r') ||
         (!also_split_.empty() && also_split_.find(letter) != std::string_view::npos);
}

std::optional<std::string_view> WordReader::next_word() {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  const auto separates = [this](char letter) { return is_separator(letter); };
  for (;;) {
    const auto* const start = std::ranges::find_if_not(rest_, separates);
    const auto* const end = std::find_if(start, rest_.end(), separates);
    rest_ = {end, rest_.end()};
    if (start != end) {
      word_line_ = lines_read_;
      return std::string_view(start, end);
    }
    if (!std::getline(*input_, line_)) break;
    rest_ = line_;
    if (++lines_read_ == 1 && rest_.starts_with(kByteOrderMark)) rest_.remove_prefix(kByteOrderMark.size());
  }
  if (input_->bad()) throw Error(Fault::file, "can't read " + name_);
  return {};
}

std::optional<std::uint64_t> WordReader::next_number(std::string_view what) {
  const std::optional<std::string_view> word = next_word();
  if (!word) return {};
  std::uint64_t number = 0;
  const char* const end = word->data() + word->size();
  const auto [stop, error] = std::from_chars(word->data(), end, number);
  if (error == std::errc::result_out_of_range)
    refuse_here(fmt::format("{} is too large for {}", cite(*word), what));
  if (stop != end) refuse_here(fmt::format("expected {}, not {}", what, cite(*word)));
  return number;
}

std::uint64_t WordReader::number(std::string_view what) {
  const std::optional<std::uint64_t> number = next_number(what);
  if (!number) refuse_here(fmt::format("the input ends where {} belongs", what));
  return *number;
}

void WordReader::refuse_here(std::string_view why) const {
  refuse("{}, line {}: {}", name_, word_line_, why);
}

}  // namespace sgtab::cli
