// The walk keeps its own stack, because a chain of heaps may be millions long. Smaller heaps go first, so
// most are listed only once.

#include "misere/game_tree.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "text/sizes.hpp"

namespace sgtab::misere {
namespace {

// In a hash table that grows, with what malloc adds.
constexpr double kBytesForEachEntry = 128;

void drop_idle_nodes(Sum& sum) {
  while (!sum.empty() && sum.back() == 0) sum.pop_back();
  while (sum.ends_with(U"\1\1")) sum.erase(sum.size() - 2);
}

}  // namespace

Sum sorted_sum(Sum nodes) {
  std::ranges::sort(nodes, std::greater());
  drop_idle_nodes(nodes);
  return nodes;
}

Sum add_sums(SumView a, SumView b) {
  Sum sum(a.size() + b.size(), 0);
  std::ranges::merge(a, b, sum.begin(), std::greater());
  drop_idle_nodes(sum);
  return sum;
}

// No amount can be named as enough.
void SearchMemory::require(double bytes) const {
  if (machine_.has(counted_part(taken_ + bytes))) return;
  throw OutOfMemory(fmt::format(
      "in misere play this needs a search of more positions than fit the {} of memory that may be used",
      format_bytes(static_cast<double>(std::max(machine_.cap, machine_.memory)))));
}

GameTree::GameTree(const Machine& machine, KeepAlive keep_alive)
    : Game("a sum of games"), memory_(machine), meter_(std::move(keep_alive)) {
  node_with({});
  node_with({Sum()});
}

Node GameTree::node_of(const Game& game, Heap heap) {
  Nodes& nodes = nodes_[&game];
  if (const auto known = nodes.find(heap); known != nodes.end()) return known->second;
  std::vector<Heap> due{heap};
  while (!due.empty()) {
    const std::vector<Heap> missing =
        nodes.contains(due.back()) ? std::vector<Heap>() : try_to_add(game, due.back(), nodes);
    if (missing.empty()) due.pop_back();
    memory_.require(3 * sizeof(Heap) * static_cast<double>(due.size() + missing.size()));
    due.insert(due.end(), missing.begin(), missing.end());
  }
  return nodes.at(heap);
}

std::vector<Heap> GameTree::try_to_add(const Game& game, Heap heap, Nodes& nodes) {
  std::vector<Heap> missing;
  std::vector<Sum> options;
  double bytes = 0;
  const auto note = [&](std::span<const Heap> left) {
    meter_.add(16 * (left.size() + 1));
    bytes += kBytesForEachEntry + 3 * sizeof(Heap) * static_cast<double>(left.size());
    memory_.require(bytes);
    Sum sum;
    for (const Heap part : left) {
      const auto known = nodes.find(part);
      known == nodes.end() ? missing.push_back(part) : sum.push_back(known->second);
    }
    if (missing.empty()) options.push_back(sorted_sum(std::move(sum)));
  };
  game.for_each_option(heap, {note, meter_});
  if (missing.empty()) {
    memory_.take(kBytesForEachEntry);
    nodes.emplace(heap, node_with(std::move(options)));
  }
  std::ranges::sort(missing, std::greater());
  missing.erase(std::ranges::unique(missing).begin(), missing.end());
  return missing;
}

// Small options come first, which lets a search of outcomes end soonest.
Node GameTree::node_with(std::vector<Sum> options) {
  std::ranges::sort(options);
  options.erase(std::ranges::unique(options).begin(), options.end());
  Sum joined;
  for (const Sum& option : options) joined.append(option).push_back(0);
  if (const auto known = by_options_.find(joined); known != by_options_.end()) return known->second;
  if (options_.size() > std::numeric_limits<Node>::max())
    fail(Fault::limit, "in misere play this reaches more than 2^32 different heaps");
  memory_.take(2 * kBytesForEachEntry + sizeof(Node) * static_cast<double>(joined.size()));
  const auto node = static_cast<Node>(options_.size());
  options_.emplace_back(by_options_.emplace(joined, node).first->first);
  return node;
}

Sum GameTree::sum_of(const Game& game, std::span<const Heap> heaps) {
  Sum nodes;
  for (const Heap heap : heaps) nodes.push_back(node_of(game, heap));
  return sorted_sum(std::move(nodes));
}

void GameTree::for_each_option(Heap heap, const OptionVisitor& visit) const {
  std::vector<Heap> parts;
  for (const Node node : options_[heap]) {
    if (node != 0) {
      parts.push_back(node);
      continue;
    }
    std::ranges::reverse(parts);
    visit(parts);
    parts.clear();
  }
}

}  // namespace sgtab::misere
