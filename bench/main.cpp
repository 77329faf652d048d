// Registers the suites with Google Benchmark, and runs those asked for. A wrong answer fails the run, and so
// does a filter that matches nothing.
#include <random>
#include <set>

#include "bench.hpp"

namespace sgtab::bench {
namespace {

bool any_wrong = false;

}  // namespace

void add(const std::string& name, double items, const std::function<void(benchmark::State&)>& run) {
  const auto counted = [=](benchmark::State& state) {
    run(state);
    state.counters["items"] = items;
  };
  benchmark::RegisterBenchmark(name.c_str(), counted)->UseRealTime();
}

bool check(benchmark::State& state, bool right) {
  if (!right) state.SkipWithError("wrong answer");
  any_wrong = any_wrong || !right;
  return right;
}

Rule random_moves(std::size_t count, std::uint64_t least, std::uint64_t largest, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::set<std::uint64_t> moves;
  while (moves.size() < count) moves.insert(least + random() % (largest - least + 1));
  return Rule::subtraction(std::vector(moves.begin(), moves.end()));
}

}  // namespace sgtab::bench

int main(int argc, char** argv) {
  using namespace sgtab::bench;
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  add_tables();
  add_codes();
  add_surveys();
  add_files();
  add_judges();
  const std::size_t count = benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return any_wrong || count == 0 ? 1 : 0;
}
