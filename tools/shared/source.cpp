// Where a word could be a rule or a file, what exists on the disk decides.

#include "shared/source.hpp"

#include "sgtab/error.hpp"
#include "sgtab/store.hpp"
#include "sgtab/verify.hpp"
#include "text/words.hpp"

namespace sgtab {
namespace {

bool is_on_disk(std::string_view path) {
  std::error_code too_long;
  return std::filesystem::exists(path, too_long);
}

// Decides which error a mistyped word gets: that of a missing file, or of a bad rule.
bool is_meant_as_file(const std::string& word) {
  if (is_on_disk(word)) return true;
  if (word.find('@') != std::string::npos) return false;
  const std::string extension = std::filesystem::path(word).extension();
  return word.find('/') != std::string::npos || extension == ".h5" || extension == ".hdf5" ||
         extension == ".txt";
}

}  // namespace

Source Source::parse_file(const std::string& word) {
  const auto parts = split_at(word, "::");
  // A file's name may have two colons in it.
  if (!parts || (!is_on_disk(parts->first) && is_on_disk(word))) return {word, {}};
  return {parts->first, Rule::parse(parts->second)};
}

Source Source::parse(const std::string& word) {
  Source source = parse_file(word);
  if (source.rule) return source;
  try {
    return {{}, Rule::parse(word)};
  } catch (const Error&) {
    if (!is_meant_as_file(word)) throw;
  }
  return source;
}

Table Source::open(const Options& options) const {
  if (!file) return Table(rule.value(), options);
  if (holds_values(*file)) return read_values(*file, rule, options);
  const TableFile tables(*file, options);
  return rule ? tables.table(*rule) : tables.table();
}

}  // namespace sgtab
