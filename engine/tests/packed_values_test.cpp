// Values in bulk must be the table's own, in the narrowest type that holds them, up to 64 bits.
#include <gtest/gtest.h>

#include <algorithm>

#include "sgtab/error.hpp"
#include "sgtab/table.hpp"

namespace sgtab {
namespace {

TEST(PackedValues, AreTheValuesInTheNarrowestType) {
  for (const char* rule : {"1,3,4", "2,4,7", "nim", "allbut:2,3,7", "300..1e9", "fibonacci"}) {
    const Table table(Rule::parse(rule));
    for (const Heap first : {Heap{0}, Heap{200}, Heap{65'500}, Heap{1} << 40}) {
      if (first > 65'500 && table.rule().text() == "sub:fibonacci") continue;
      const std::vector<Natural> expected = table.values(first, 100);
      const std::uint64_t largest = std::ranges::max(expected).to_uint64();
      const PackedValues packed = table.packed_values(first, 100);
      EXPECT_EQ(packed.index(), std::size_t{0} + (largest > 0xFF) + (largest > 0xFFFF) + (largest > ~0U))
          << rule;
      std::visit(
          [&](const auto& cells) {
            EXPECT_TRUE(std::ranges::equal(cells, expected, {}, [](Heap cell) { return Natural(cell); }))
                << rule;
          },
          packed);
    }
  }
}

TEST(PackedValues, EndWith64Bits) {
  const Table table(Rule::parse("1,3,4"));
  EXPECT_EQ(table.packed_values(5, 0), PackedValues());
  EXPECT_EQ(std::get<0>(table.packed_values(~Heap{0} - 1, 1)).at(0), table.value(~Heap{0} - 1).to_uint64());
  EXPECT_THROW(std::ignore = table.packed_values(~Heap{0} - 1, 2), Error);
  EXPECT_THROW(std::ignore = table.packed_values(~Heap{0}, 9), Error);
}

}  // namespace
}  // namespace sgtab
