// The definition of a take-and-break game, and nothing else.

#include <boost/dynamic_bitset.hpp>

#include "kernels/kernel_types.hpp"

namespace sgtab {
namespace {

class CodeReference final : public Kernel {
 public:
  CodeReference(const Problem& problem, const Start& start) : problem_(problem), depth_(start.depth) {
    values_.resize(start.heap);
    if (start.heap > 0) start.earlier->read(0, start.heap).copy_to(values_.data());
  }

  bool advance_to(Heap end) override {
    const Code& code = problem_.game().code();
    const std::vector<std::uint64_t>& g = values_;
    for (Heap heap = g.size(); heap < end; ++heap) {
      problem_.keep_alive();
      absent_.set();
      for (Heap taken = 0; taken <= (code.tail.empty() ? std::min(heap, code.last_place()) : heap); ++taken) {
        const unsigned digit = code.digit(taken);
        const Heap left = heap - taken;
        if ((digit & Code::kNoHeap) != 0 && left == 0) mark(0, 0);
        if ((digit & Code::kOneHeap) != 0 && left > 0) mark(g[left], 0);
        for (Heap a = 1; (digit & Code::kTwoHeaps) != 0 && a <= code.last_smaller_part(left); ++a)
          mark(g[a] ^ g[left - a], a);
        for (Heap a = 1; (digit & Code::kThreeHeaps) != 0 && 3 * a <= left; ++a) {
          for (Heap b = a; a + 2 * b <= left; ++b) mark(g[a] ^ g[b] ^ g[left - a - b], 0);
        }
      }
      values_.push_back(absent_.find_first());
      for (std::uint64_t value = 0; code.is_octal() && value < g.back(); ++value)
        depth_ = std::max(depth_, smaller_parts_[value]);
    }
    problem_.require_memory(24 * static_cast<double>(end));
    return true;
  }

  void append_to(Values& out, Heap first, std::size_t count) override {
    out.append(std::span<const std::uint64_t>(values_).subspan(first, count));
  }
  [[nodiscard]] std::string_view name() const override { return kReferenceKernel.name; }
  [[nodiscard]] Heap depth() const override { return depth_; }

 private:
  void mark(std::uint64_t value, Heap smaller_part) {
    if (value + 1 >= absent_.size()) {
      absent_.resize(value + 2, true);
      smaller_parts_.resize(value + 2);
    }
    if (absent_.test_set(value, false) || smaller_part < smaller_parts_[value])
      smaller_parts_[value] = smaller_part;
  }

  Problem problem_;
  std::vector<std::uint64_t> values_;
  boost::dynamic_bitset<> absent_{1};
  std::vector<Heap> smaller_parts_;  // The least that gives each value.
  Heap depth_;
};

}  // namespace

std::unique_ptr<Kernel> make_code_reference(const Problem& problem, const Start& start) {
  return std::make_unique<CodeReference>(problem, start);
}

}  // namespace sgtab
