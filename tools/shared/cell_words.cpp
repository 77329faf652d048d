// A coordinate is any number that a heap may be written as.

#include "shared/cell_words.hpp"

#include <vector>

#include "text/number_lists.hpp"

namespace sgtab {
namespace {

[[noreturn]] void refuse_as_cell(std::string_view word) {
  refuse("{} is not a position: this game has two coordinates, as in 3,5", quote(word));
}

std::uint64_t coordinate_of(const Natural& number) {
  if (number > kMaxCoordinate)
    fail(Fault::limit, "{} is out of reach: a coordinate is at most {}", quote(number.to_string()),
         kMaxCoordinate);
  return number.to_uint64();
}

}  // namespace

bool has_starts(const Rule& rule) {
  static const Rule kFibonacciNim = Rule::parse("fibonacci-nim");
  return rule == kFibonacciNim;
}

Box parse_box(std::string_view word) {
  std::string text(word.starts_with('(') && word.ends_with(')') ? word.substr(1, word.size() - 2) : word);
  if (const std::size_t comma = text.find(", "); comma != std::string::npos) text.erase(comma + 1, 1);
  std::vector<std::pair<Natural, Natural>> ranges;
  for_each_listed(text, [&](std::string_view item) { ranges.push_back(parse_range(item)); });
  if (ranges.size() != 2 || std::ranges::count(text, ',') != 1) refuse_as_cell(word);
  return {{coordinate_of(ranges[0].first), coordinate_of(ranges[1].first)},
          {coordinate_of(ranges[0].second), coordinate_of(ranges[1].second)}};
}

Cell parse_cell(const Rule& rule, std::string_view word) {
  if (word.find("..") != std::string_view::npos)
    refuse("{} must be one position, and not a range", quote(word));
  if (word.find(',') == std::string_view::npos && has_starts(rule))
    return start_of(coordinate_of(Natural::parse(word)));
  return parse_box(word).last;
}

Cell parse_last_cell(std::string_view word) {
  if (word.find(',') == std::string_view::npos) {
    const std::uint64_t side = coordinate_of(Natural::parse(word));
    return {side, side};
  }
  const Box box = parse_box(word);
  if (box.first != box.last && box.first != Cell())
    refuse("a table begins at 0,0, and {} doesn't", quote(word));
  return box.last;
}

}  // namespace sgtab
