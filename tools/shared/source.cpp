// Where a word could be a rule or a file, what exists on the disk decides.

#include "shared/source.hpp"

#include <algorithm>
#include <array>

#include "sgtab/store.hpp"
#include "text/fail.hpp"
#include "text/layout.hpp"
#include "text/refusals.hpp"
#include "text/words.hpp"

namespace sgtab {
namespace {

bool is_on_disk(std::string_view path) {
  std::error_code too_long;
  return std::filesystem::exists(path, too_long);
}

// Some such words are codes too, as `0.h5` and `g.csv` are. In capitals they stay so.
bool has_ending_of_file(const std::string& word) {
  static constexpr std::array<std::string_view, 9> kEndings{".h5",  ".hdf5", ".txt", ".csv", ".tsv",
                                                            ".dat", ".out",  ".bin", ".log"};
  return word.find_first_of("@#") == std::string::npos &&
         std::ranges::any_of(kEndings, [&](std::string_view ending) { return word.ends_with(ending); });
}

// Decides which error a mistyped word gets: that of a missing file, or of a bad rule.
bool is_meant_as_file(const std::string& word) {
  return word.find('@') == std::string::npos && word.find('/') != std::string::npos;
}

}  // namespace

Source Source::parse_file(const std::string& word) {
  const auto parts = split_at(word, "::");
  // A file's name may have two colons in it.
  if (!parts || (!is_on_disk(parts->first) && is_on_disk(word))) return {word, {}};
  return {parts->first, Rule::parse(parts->second)};
}

std::optional<Source> Source::parse_graph(const std::string& word) {
  constexpr std::string_view kPrefix = "graph:";
  if (!has_prefix(word, kPrefix)) return {};
  return Source{{}, {}, word.substr(kPrefix.size())};
}

Source Source::parse(const std::string& word) {
  Source source = parse_file(word);
  if (source.rule || (is_on_disk(word) && !outranks_files(word))) return source;
  if (std::optional<Source> graph = parse_graph(word)) return std::move(*graph);
  if (word == "-" || has_ending_of_file(word)) return source;
  try {
    return {{}, Rule::parse(word)};
  } catch (const DefinitionError&) {
    throw;
  } catch (const Error&) {
    if (!is_meant_as_file(word)) throw;
  }
  return source;
}

Source Source::in_misere_play(bool wanted) const {
  if (!wanted) return *this;
  return {file, rule ? std::optional(rule->misere()) : std::nullopt, graph, true};
}

const std::optional<Rule>& Source::rule_within_file() const {
  if (!is_misere || rule || is_own_values()) return rule;
  const std::vector<TableInfo> tables = inspect(file.value()).tables;
  const auto is_of_misere_play = [](const TableInfo& table) { return Rule::parse(table.rule).is_misere(); };
  if (tables.empty() || !std::ranges::all_of(tables, is_of_misere_play))
    fail(Fault::input, "'{}' isn't a file of misere tables", file->string());
  return rule;
}

Table Source::open(const Options& options, const ValuesLayout& layout) const {
  const Table table = open_as_it_is(options, layout);
  return is_misere ? table.misere() : table;
}

Table Source::open_as_it_is(const Options& options, const ValuesLayout& layout) const {
  if (is_own_values()) return read_values(*file, rule, options, layout);
  if (!file || is_on_disk(file->native()))
    refuse_layout(file ? file->string() : graph ? graph->string() : rule->text(), layout);
  if (graph) return read_graph(*graph, options);
  if (!file) return Table(rule.value(), options);
  const TableFile tables(*file, options);
  return rule ? tables.table(*rule) : tables.table();
}

Grid Source::open_grid(const Options& options, const ValuesLayout& layout) const {
  refuse_layout(file ? file->string() : rule->text(), layout);
  if (is_misere) refuse_misere_cells();
  return file ? sgtab::open_grid(*file, rule, options) : Grid(*rule, options);
}

}  // namespace sgtab
