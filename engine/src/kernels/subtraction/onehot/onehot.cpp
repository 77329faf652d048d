// The general kernel for subtraction games: a ladder from the narrowest representation to the widest.

#include "kernels/ladder.hpp"
#include "kernels/subtraction/onehot/row_kernel.hpp"
#include "kernels/subtraction/onehot/word_kernel.hpp"

namespace sgtab {

const KernelType kOneHotKernel{
    "onehot", "the values of subtraction games",
    [](const Game& game, Kind kind) { return is_subtraction(game, kind) && kind == Kind::value; },
    [](const Problem& problem) { return problem.cells() + problem.bytes_of_moves(); },
    [](const Problem& problem, const Start& start) {
      problem.require_memory(kOneHotKernel.memory(problem));
      return make_ladder(problem, start,
                         {&WordKernel<std::uint32_t>::make, &WordKernel<std::uint64_t>::make,
                          &RowKernel<std::uint8_t, 1>::make, &RowKernel<std::uint16_t, 2>::make,
                          &RowKernel<std::uint16_t, kMaxPages>::make, &RowKernel<std::uint16_t, 0>::make,
                          &RowKernel<std::uint32_t, 0>::make});
    }};

}  // namespace sgtab
