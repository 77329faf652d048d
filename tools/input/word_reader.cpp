// The input is read in pieces, and words are views of the buffer. Each read first drops what has been taken,
// so memory doesn't grow with the input.
#include "input/word_reader.hpp"

#include <charconv>
#include <utility>

namespace sgtab {

WordReader::WordReader(std::istream& input, std::string name, std::string_view also_split)
    : input_(&input), name_(std::move(name)), also_split_(also_split) {}

bool WordReader::is_separator(char letter) const {
  return letter == ' ' || (letter >= '\t' && letter <= '\r') ||
         (!also_split_.empty() && also_split_.find(letter) != std::string_view::npos);
}

// Waits for one byte at most, so that on a terminal a judge answers a case before the next is typed.
bool WordReader::read_more() {
  constexpr std::size_t kPiece = 65536;
  text_.erase(0, place_);
  place_ = 0;
  const std::size_t kept = text_.size();
  if (input_->peek() != std::istream::traits_type::eof()) {
    text_.resize(kept + kPiece);
    text_[kept] = static_cast<char>(input_->get());
    const auto ready = static_cast<std::size_t>(input_->readsome(&text_[kept + 1], kPiece - 1));
    text_.resize(kept + 1 + ready);
  }
  if (input_->bad()) throw Error(Fault::file, "can't read " + name_);
  return text_.size() > kept;
}

std::optional<std::string_view> WordReader::next_word() {
  // Whether there is a letter so far past place_. It may read, which moves place_.
  const auto has_letter = [this](std::size_t ahead) { return place_ + ahead < text_.size() || read_more(); };
  for (; has_letter(0) && is_separator(text_[place_]); ++place_) {
    if (text_[place_] == '\n') ++line_;
  }
  std::size_t size = 0;
  for (; has_letter(size) && !is_separator(text_[place_ + size]); ++size) {
    word_line_ = line_;
    // A range has two ends.
    if (size > 2 * kLongestNumber)
      refuse_here(quote(std::string_view(text_).substr(place_)) + " is too long for a number");
  }
  if (size == 0) return {};
  const std::string_view word = std::string_view(text_).substr(place_, size);
  place_ += size;
  if (!is_at_start_) return without_quotes(word);
  is_at_start_ = false;
  return without_byte_order_mark(word).empty() ? next_word() : without_quotes(without_byte_order_mark(word));
}

std::optional<std::uint64_t> WordReader::next_number(std::string_view what) {
  const std::optional<std::string_view> word = next_word();
  if (!word) return {};
  std::uint64_t number = 0;
  const char* const end = word->data() + word->size();
  const auto [stop, error] = std::from_chars(word->data(), end, number);
  if (error == std::errc::result_out_of_range)
    refuse_here(fmt::format("{} is too large for {}", quote(*word), what));
  if (stop != end) refuse_here(fmt::format("expected {}, not {}", what, quote(*word)));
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

}  // namespace sgtab
