// Narrow cells are fast, but how large a game's values grow is known only once they are computed. So a ladder
// lists kernels, its rungs, from the fastest to the most general, and looks like one kernel from outside.
#pragma once

#include <vector>

#include "kernels/kernel.hpp"

namespace sgtab {

/// Runs the first rung until the values outgrow it, then restarts the next rung from them, and so on.
/// Past the last rung it throws Fault::limit.
std::unique_ptr<Kernel> make_ladder(const Problem& problem, const Start& start,
                                    std::vector<MakeKernel> rungs);

}  // namespace sgtab
