// Reads a stream as words split by white space, for the judges and for `lookup`. It keeps the line that each
// word is on, so that a complaint can say where.
#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

#include "text/fail.hpp"
#include "text/words.hpp"

namespace sgtab {

class WordReader {
 public:
  /// `also_split` lists more separators.
  WordReader(std::istream& input, std::string name, std::string_view also_split = "");

  /// Nothing at the end of the input. Valid until the next call.
  std::optional<std::string_view> next_word();

  /// A plain decimal number of 64 bits, or nothing at the end of the input.
  std::optional<std::uint64_t> next_number(std::string_view what);
  /// As next_number(), but the input must not end here.
  std::uint64_t number(std::string_view what);

  /// Runs `work`, and adds the current line to any complaint about input that it throws.
  template <class Work>
  auto at_line(Work&& work) const {
    try {
      return work();
    } catch (const Error& error) {
      if (error.fault() != Fault::input) throw;
      refuse_here(error.what());
    }
  }

 private:
  [[noreturn]] void refuse_here(std::string_view why) const;
  [[nodiscard]] bool is_separator(char letter) const;
  bool read_more();

  std::istream* input_;
  std::string name_;
  std::string_view also_split_;
  std::string text_;  // What has been read and not yet taken begins at place_.
  std::size_t place_ = 0;
  bool is_at_start_ = true;
  std::size_t line_ = 1;
  std::size_t word_line_ = 1;
};

}  // namespace sgtab
