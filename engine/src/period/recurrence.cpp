#include "period/recurrence.hpp"

#include "base/arithmetic.hpp"

namespace sgtab {

std::optional<Repeat> last_recurrence(const Keys& keys, Heap count, Heap length, Heap longest) {
  if (length >= count) return {};
  longest = std::min(longest, count - length);
  const Heap end = count - keys.lag();
  const Heap tail = count - length;

  RollingHash hash(end - tail);
  for (Heap to = end; to > tail;) {
    const std::size_t size = std::min(to - tail, kBlockHeaps);
    to -= size;
    keys.read(to, size).visit([&](auto cells) { hash.absorb(cells.rbegin(), cells.rend()); });
  }
  const std::uint64_t wanted = hash.value();

  for (Heap shift = 0; shift < longest;) {
    // Short at first: most periods are.
    const std::size_t size = std::min({longest - shift, shift + 256, kBlockHeaps});
    const bool matched =
        visit_both(keys.read(tail - shift - size, size), keys.read(end - shift - size, size),
                   [&](auto entering, auto leaving) {
                     RollingHash rolling = hash;
                     std::size_t left = size;
                     do {
                       --left;
                     } while (rolling.roll(entering[left], leaving[left]) != wanted && left > 0);
                     shift += size - left;
                     hash = rolling;
                     return hash.value() == wanted;
                   });
    if (!matched) continue;
    const Heap preperiod = agree_from(keys, keys, shift, 0, end - shift);
    if (preperiod <= tail - shift) return Repeat{shift, preperiod, keys.rise(preperiod, shift)};
  }
  return {};
}

// Such a period repeats at least the last third. If two periods up to a third do that, both are multiples of
// one that reaches just as far back (Fine and Wilf), so only the least needs a look.
std::optional<Repeat> observed_repeat(const Keys& keys, Heap count) {
  if (count < 3) return {};
  const std::optional<Repeat> repeat = last_recurrence(keys, count, ceil_div(count, 3), count / 3);
  return repeat && is_observed(*repeat, count) ? repeat : std::nullopt;
}

bool is_observed(const Repeat& repeat, Heap count) {
  const bool falls = static_cast<std::int64_t>(repeat.saltus) < 0;  // Values can't do that for ever.
  return !falls && repeat.preperiod <= count / 2 && count - repeat.preperiod >= 3 * repeat.period;
}

Period unproved_period(const std::optional<Repeat>& repeat, Heap count) {
  if (!repeat || !is_observed(*repeat, count)) return {Period::Status::not_found, 0, 0, 0, count, ""};
  return {Period::Status::observed, repeat->period, repeat->preperiod, repeat->saltus, count, ""};
}

}  // namespace sgtab
