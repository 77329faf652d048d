// `sgtab lookup`: prints the values of heaps, or the heaps that have a value. Ranges are fetched and printed
// in batches, so they may be of any length.
#include <iostream>

#include "cli/output.hpp"
#include "cli/quantities.hpp"
#include "cli/report.hpp"
#include "cli/sources.hpp"
#include "input/word_reader.hpp"

namespace sgtab::cli {
namespace {

struct HeapRange {
  Natural from;
  Natural to;
};

HeapRange parse_heaps(std::string_view word) {
  const auto ends = split_at(word, "..");
  if (!ends) {
    const Natural heap = Natural::parse(word);
    return {heap, heap};
  }
  if (ends->first.empty() || ends->second.empty()) refuse("the range {} lacks an end", quote(word));
  HeapRange range{Natural::parse(ends->first), Natural::parse(ends->second)};
  if (range.from > range.to) refuse("the range {} runs backwards", quote(word));
  return range;
}

std::vector<HeapRange> read_heaps(const std::vector<std::string>& words) {
  std::vector<HeapRange> ranges;
  for (const std::string& word : words) {
    if (word != "-") {
      ranges.push_back(parse_heaps(word));
      continue;
    }
    WordReader input(std::cin, "stdin", ";");
    while (std::optional<std::string_view> next = input.next_word()) {
      // A comma within a word may be a thousands separator, so only one at its end is passed over.
      next = next->substr(0, next->find_last_not_of(',') + 1);
      if (!next->empty()) ranges.push_back(input.at_line([&] { return parse_heaps(*next); }));
    }
  }
  return ranges;
}

/// Prints heaps and their values as they come.
class RowPrinter {
 public:
  RowPrinter(Format format, Heap wrap) : format_(format), wrap_(wrap) {
    if (format == Format::csv) write("heap,value\n");
    if (format == Format::json) write("{\"values\":[");
  }

  /// Wrapped values are padded to the widest seen, so that they stand in columns.
  void widen_for(const std::vector<Natural>& values) {
    if (wrap_ != 0 && !values.empty()) width_ = std::max(width_, std::ranges::max(values).to_string().size());
  }

  void row(const Natural& heap, const Natural& value) {
    if (wrap_ != 0) {
      const char* const separator = rows_ % wrap_ == 0 ? "\n" : " ";
      print("{}{:>{}}", rows_ == 0 ? "" : separator, value.to_string(), width_);
    } else if (format_ == Format::json) {
      print(R"({}{{"heap":"{}","value":"{}"}})", rows_ == 0 ? "" : ",", heap.to_string(), value.to_string());
    } else {
      line_.assign(heap.to_string());
      line_.append(1, format_ == Format::csv ? ',' : ' ');
      line_.append(value.to_string());
      line_ += '\n';
      write(line_);
    }
    ++rows_;
  }

  void finish(const Table& table, const Timer& timer) const {
    if (format_ == Format::json) print("],{}\n", dump(about(table, timer)).substr(1));
    if (wrap_ != 0 && rows_ != 0) write("\n");
  }

 private:
  Format format_;
  Heap wrap_;
  Heap rows_ = 0;
  std::size_t width_ = 1;
  std::string line_;
};

struct Lookup {
  Settings settings;
  std::string source;
  std::vector<std::string> words;
  std::optional<Natural> where;
  std::string wrap;

  [[nodiscard]] Heap wrap_width(const Table& table) const {
    if (wrap.empty()) return 0;
    if (where || settings.format() != Format::text)
      refuse("--wrap prints rows of values, and goes with no --where or --format");
    if (wrap != "period") return parse_count(wrap, 1);
    const Period period = table.period();
    if (period.period == 0)
      throw Error(Fault::limit,
                  fmt::format("--wrap: no period is found within {} heaps", period.heaps_examined));
    return period.period;
  }

  void print_range(const Table& table, const HeapRange& range, RowPrinter& printer) const {
    constexpr std::size_t kBatch = 65536;
    if (where) {
      return table.find(*where, range.from, range.to, [&](const Natural& heap) {
        printer.row(heap, *where);
        return true;
      });
    }
    for (Natural heap = range.from; heap <= range.to;) {
      const std::vector<Natural> values =
          table.values(heap, std::min<Natural>(range.to - heap + 1, kBatch).to_uint64());
      printer.widen_for(values);
      for (const Natural& value : values) {
        printer.row(heap, value);
        heap = heap + 1;
      }
    }
  }

  [[nodiscard]] int run() const {
    const Timer timer;
    const Table table = open_source(source, settings.options());
    const std::vector<HeapRange> ranges = read_heaps(words);
    const Heap width = wrap_width(table);
    // Every range's end is answered first, in one pass, so that a heap out of reach leaves no partial output.
    std::vector<Natural> ends(ranges.size());
    std::ranges::transform(ranges, ends.begin(), &HeapRange::to);
    const std::vector<Natural> values = table.values(ends);

    RowPrinter printer(settings.format(), width);
    printer.widen_for(values);
    for (std::size_t i = 0; i < ranges.size(); ++i) {
      if (ranges[i].from != ranges[i].to) {
        print_range(table, ranges[i], printer);
      } else if (!where || *where == values[i]) {
        printer.row(ends[i], values[i]);
      }
    }
    printer.finish(table, timer);
    return 0;
  }
};

}  // namespace

void add_lookup(Command& program) {
  Command command = program.add("lookup", "Print \"heap value\" lines",
                                {"sgtab lookup 1,3,4 10^100", "sgtab lookup squares 0..1000 --where 0",
                                 "sgtab lookup 2,5,7 0..109 --wrap period"});
  const auto state = std::make_shared<Lookup>();
  command.word("SOURCE", kSourceHelp, state->source);
  command.words("HEAP", "Heaps, ranges FROM..TO, or - for those on stdin", state->words);
  command.option("--where", "VALUE", "Only the heaps with this value",
                 [=](const std::string& text) { state->where = Natural::parse(text); });
  command.option("--wrap", "WIDTH|period", "Only the values, in rows of this width",
                 [=](const std::string& text) { state->wrap = text; });
  state->settings.add_limit(command);
  state->settings.add_outcome(command);
  state->settings.add_formats(command);
  state->settings.add_kernel(command);
  state->settings.add_basics(command);
  command.action([=] { return state->run(); });
}

}  // namespace sgtab::cli
