// The general kernel for subtraction games: a ladder from the narrowest representation to the widest.

#include "kernels/ladder.hpp"
#include "kernels/subtraction/onehot/row_kernel.hpp"
#include "kernels/subtraction/onehot/word_kernel.hpp"

namespace sgtab {
namespace {

std::unique_ptr<Kernel> make_one_hot(const Problem& problem, const Start& start) {
  problem.require_memory(kOneHotKernel.memory(problem));
  return make_ladder(
      problem, start,
      {&WordKernel<std::uint32_t>::make, &WordKernel<std::uint64_t>::make, &RowKernel<std::uint8_t, 1>::make,
       &RowKernel<std::uint16_t, 2>::make, &RowKernel<std::uint16_t, kMaxPages>::make,
       &RowKernel<std::uint16_t, 0>::make, &RowKernel<std::uint32_t, 0>::make});
}

}  // namespace

const KernelType kOneHotKernel{
    .name = "onehot",
    .purpose = "the values of subtraction games",
    .accepts = [](const Game& game, Kind kind) { return is_subtraction(game, kind) && kind == Kind::value; },
    .memory = [](const Problem& problem) { return problem.cells() + bytes_of_moves(problem); },
    .shares_work = &has_far_moves,
    .make = &make_one_hot,
};

}  // namespace sgtab
