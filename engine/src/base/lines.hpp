#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

namespace sgtab {

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);

/// Calls `visit` with each line that holds something besides a `#` comment, trimmed.
/// An Error from `visit` gains the name and the line's number.
void for_each_line(std::istream& input, const std::string& name,
                   const std::function<void(std::string_view)>& visit);

}  // namespace sgtab
