// The definition, and nothing else. Every other kernel is tested against this one.

#include <boost/dynamic_bitset.hpp>

#include "kernels/history.hpp"
#include "kernels/kernel_types.hpp"

namespace sgtab {
namespace {

class ReferenceKernel final : public Kernel {
 public:
  ReferenceKernel(const Problem& problem, const Start& start)
      : kind_(problem.kind),
        moves_(problem.game().moves.list(problem.kept())),
        values_(problem, start),
        absent_(moves_.size() + 1),
        meter_(problem.keep_alive),
        next_(start.heap) {
    values_.load(problem, start);
  }

  bool advance_to(Heap end) override {
    values_.make_room(next_, next_, end);
    for (; next_ < end; ++next_) {
      meter_.add(moves_.size());
      absent_.set();
      for (const Heap move : moves_) {
        if (move > next_) break;
        absent_.reset(*values_.at(next_ - move));
      }
      const std::uint64_t mex = absent_.find_first();
      *values_.at(next_) = kind_ == Kind::outcome ? std::min<std::uint64_t>(mex, 1) : mex;
    }
    return true;
  }

  void append_to(Values& out, Heap first, std::size_t count) override {
    out.append(values_.view(first, count));
  }
  [[nodiscard]] std::string_view name() const override { return kReferenceKernel.name; }

 private:
  Kind kind_;
  std::vector<Heap> moves_;
  History<std::uint64_t> values_;
  boost::dynamic_bitset<> absent_;  // No value passes the number of moves.
  WorkMeter meter_;
  Heap next_;
};

}  // namespace

const KernelType kReferenceKernel{"reference", "any game", [](const Game&, Kind) { return true; },
                                  [](const Problem& problem) {
                                    // A period may end a code's run, whose memory is checked as it is used.
                                    if (problem.game().is_code()) return 0.0;
                                    return 8 * problem.cells() + problem.bytes_of_moves();
                                  },
                                  [](const Problem& problem, const Start& start) -> std::unique_ptr<Kernel> {
                                    if (problem.game().is_code()) return make_code_reference(problem, start);
                                    return std::make_unique<ReferenceKernel>(problem, start);
                                  }};

}  // namespace sgtab
