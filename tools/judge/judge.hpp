// Answers to problems of online judges, with each one's exact input and output. A problem is one function in
// a file of its own, which reads its cases and asks the library.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "input/word_reader.hpp"
#include "sgtab/play.hpp"
#include "sgtab/store.hpp"

namespace sgtab::judge {

/// What a problem works with: its input, its output, and tables that are computed or come from a file.
class Judge {
 public:
  using Write = std::function<void(std::string_view)>;

  /// `table_file` may be empty.
  Judge(WordReader& input, Write write, Options options, const std::string& table_file);

  [[nodiscard]] WordReader& input() const { return *input_; }
  void write(std::string_view text) const { write_(text); }
  [[nodiscard]] Table table(const Rule& rule) const;
  /// The next `count` numbers of the input.
  [[nodiscard]] std::vector<Natural> read_heaps(std::uint64_t count) const;
  /// The subtraction game whose moves are the next `count` numbers.
  [[nodiscard]] Table read_game(std::uint64_t count) const;
  /// For a problem that says how long its input is: more would be cases left unanswered.
  void expect_end() const;

 private:
  WordReader* input_;
  Write write_;
  Options options_;
  std::optional<TableFile> file_;
};

bool first_player_wins(const Table& table, std::vector<Natural> heaps, bool misere = false);

using Problem = void (*)(const Judge&);
const std::map<std::string_view, Problem>& problems();

void cses1729(const Judge& judge);
void cses2207(const Judge& judge);
void hdu1536(const Judge& judge);
void hdu1848(const Judge& judge);
void hdu1907(const Judge& judge);
void hdu2176(const Judge& judge);
void hdu3032(const Judge& judge);

}  // namespace sgtab::judge
