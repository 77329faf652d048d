// The mex step alone. Each implementation is checked against the definition before it is timed.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace sgtab::bench {

using Options32 = std::span<const std::uint32_t>;

/// The options of a run of heaps: the same number for each, all below `bound`.
struct MexInput {
  static constexpr std::size_t kHeaps = 256;
  std::size_t options = 0;
  std::uint32_t bound = 0;
  std::vector<std::uint32_t> cells;

  [[nodiscard]] Options32 of(std::size_t heap) const {
    return Options32(cells).subspan(heap * options, options);
  }
};

/// Writes the mex of every heap. This is what gets timed.
using MexRun = std::function<void(std::span<std::uint32_t>)>;

/// For code that takes many heaps at once. `prepare` isn't timed, and its input outlives what it returns.
bool add_bulk_mex(const std::string& name, std::uint32_t largest_bound,
                  const std::function<MexRun(const MexInput&)>& prepare);

/// For a class that is constructed from the bound, and called with one heap's options.
template <class Mex>
bool add_mex(const std::string& name, std::uint32_t largest_bound = ~0U) {
  return add_bulk_mex(name, largest_bound, [](const MexInput& input) -> MexRun {
    return [&input, mex = Mex{input.bound}](std::span<std::uint32_t> out) mutable {
      for (std::size_t heap = 0; heap < out.size(); ++heap)
        out[heap] = static_cast<std::uint32_t>(mex(input.of(heap)));
    };
  });
}

}  // namespace sgtab::bench
