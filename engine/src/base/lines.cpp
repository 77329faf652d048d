#include "base/lines.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <istream>

#include "base/fail.hpp"

namespace sgtab {

namespace {

// A spreadsheet's error starts like a comment, and would hide the rest of its line.
std::string_view without_comment(std::string_view line) {
  const std::size_t start = std::min(line.find('#'), line.size());
  for (const std::string_view error : {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}) {
    if (line.substr(start).starts_with(error)) fail(Fault::input, "'{}' is a spreadsheet's error", error);
  }
  return line.substr(0, start);
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view kBlank = " \t\r\n\f\v";
  text.remove_prefix(std::min(text.find_first_not_of(kBlank), text.size()));
  return text.substr(0, text.find_last_not_of(kBlank) + 1);
}

std::string lower_case(std::string_view text) {
  return boost::algorithm::to_lower_copy(std::string(text), std::locale::classic());
}

void for_each_line(std::istream& input, const std::string& name,
                   const std::function<void(std::string_view)>& visit) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::size_t number = 0;
  for (std::string line; std::getline(input, line);) {
    std::string_view text = line;
    if (++number == 1 && text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    try {
      text = trim(text);
      // Left alone, such a file would be one line, and its first comment would hide the rest.
      if (text.find('\r') != std::string_view::npos)
        fail(Fault::input, "lines must end in LF or CRLF, not CR");
      text = trim(without_comment(text));
      if (!text.empty()) visit(text);
    } catch (const Error& error) {
      fail(error.fault(), "{}, line {}: {}", name, number, error.what());
    }
  }
  if (input.bad()) fail_with_errno("read", name);
}

}  // namespace sgtab
