// The kernels of take-and-break games, against the reference kernel: values and depth.

#include "base/parallel.hpp"
#include "kernels/kernel_types.hpp"
#include "sgtab/survey.hpp"
#include "support.hpp"

namespace sgtab::test {
namespace {

class CodeCheck {
 public:
  CodeCheck(const Rule& rule, Heap last)
      : rule_(rule), last_(last), middle_(round_down(last / 2, kRestartStep)) {
    reference_ = kReferenceKernel.make({rule, Kind::value, last, {}}, {});
    std::ignore = reference_->advance_to(middle_);
    middle_depth_ = reference_->depth();
    std::ignore = reference_->advance_to(last + 1);
  }

  void expect_run(const KernelType& type, const Machine& machine, bool restarts) const {
    SCOPED_TRACE(::testing::Message()
                 << rule_.text() << ": " << type.name << " on " << simd_name(machine.simd) << ", "
                 << machine.threads << " threads, " << machine.memory << " bytes");
    const Start start = restarts ? Start{middle_, reference_.get(), nullptr, middle_depth_} : Start{};
    const std::unique_ptr<Kernel> kernel = type.make({rule_, Kind::value, last_, machine}, start);
    std::mt19937_64 random(last_);
    with_threads(machine.threads, [&] {
      for (Heap end = start.heap; end <= last_;)
        ASSERT_TRUE(kernel->advance_to(end = std::min(last_ + 1, end + 1 + random() % 3000)));
    });
    EXPECT_TRUE(kernel->read(0, last_ + 1) == reference_->read(0, last_ + 1));
    EXPECT_EQ(kernel->depth(), reference_->depth());
  }

  void expect_on_every_target(const KernelType& type) const {
    for (const SimdTarget simd : supported_simd_targets()) expect_run(type, {1, kNoLimit, simd}, false);
    expect_run(type, {2, kNoLimit, choose_simd("")}, true);
  }

 private:
  Rule rule_;
  Heap last_;
  Heap middle_;
  Heap middle_depth_ = 0;
  std::unique_ptr<Kernel> reference_;
};

// Too little memory for the dense scan, so that a mask is used from the first heap, however poor.
Machine with_mask_only() { return {1, 1000, choose_simd("")}; }

TEST(CodeKernels, AgreeOnEveryOctalCodeOfThreeDigits) {
  for (const unsigned lead : {0, 4}) {
    const Family codes = Family::octal({3, lead});
    for (std::uint64_t number = 0; number < codes.size(); ++number) {
      const CodeCheck check(codes.rule(number), 150);
      check.expect_run(kSparseKernel, {1, kNoLimit, choose_simd("")}, number % 2 == 0);
      check.expect_run(kSparseKernel, with_mask_only(), number % 2 == 1);
    }
  }
}

TEST(CodeKernels, AgreeOnEveryOctalCodeOfTwoDigitsPastTheFirstMask) {
  const Family codes = Family::octal({2, 0});
  for (std::uint64_t number = 0; number < codes.size(); ++number)
    CodeCheck(codes.rule(number), 3300).expect_run(kSparseKernel, {1, kNoLimit, choose_simd("")}, false);
}

TEST(CodeKernels, AgreeOnSparseAndDenseGames) {
  const std::string far_apart = "0.4" + std::string(70, '0') + "6";
  for (const std::string rule :
       {"0.6", "grundy", "couples", "0.376", "0.454", "0.106", "0.127", "0.06", "4.007", far_apart.c_str()}) {
    const CodeCheck check(Rule::parse(rule), 7000);
    check.expect_on_every_target(kSparseKernel);
    check.expect_run(kDenseKernel, {2, kNoLimit, choose_simd("")}, false);
    // An index of a few hundred heaps, which most rare heaps are beyond.
    for (const std::uint64_t memory : {1000, 60'000})
      check.expect_run(kSparseKernel, {2, memory, choose_simd("")}, true);
  }
}

// Such values widen the rows of marks again and again, past those that a table of bits serves.
TEST(CodeKernels, AgreeUnderAMaskAsValuesGrowLarge) {
  CodeCheck(Rule::parse("0.0377353374"), 2500).expect_run(kSparseKernel, {1, 16384, choose_simd("")}, false);
  std::mt19937_64 random(1);
  for (int round = 0; round < 12; ++round) {
    std::string rule = "0.";
    while (rule.size() < 14) rule += static_cast<char>('0' + random() % 8);
    const CodeCheck check(Rule::parse(rule), 2600);
    for (const std::uint64_t memory : {1000, 16384})
      check.expect_run(kSparseKernel, {1, memory, choose_simd("")}, round % 2 == 0);
  }
}

// Officers gets deep enough for threads to mark the next block's witnesses.
TEST(CodeKernels, AgreeWhereThreadsMarkAhead) {
  CodeCheck(Rule::parse("0.6"), 24'000).expect_run(kSparseKernel, {2, kNoLimit, choose_simd("")}, false);
}

// No short run reaches such values, so the earlier ones are made up. Many differ only in their high bits.
TEST(CodeKernels, AgreeWhereValuesPassTheScansKeys) {
  constexpr Heap kKnown = 64'000;
  std::mt19937_64 random(1);
  Numbers made_up(kKnown);
  for (std::uint64_t& value : std::span(made_up).subspan(1)) value = random() % 700 + random() % 7 * 4096;
  Values values;
  values.append(std::span<const std::uint64_t>(made_up));
  HeldValues earlier(0, values);
  const Problem problem{Rule::parse("0.6"), Kind::value, kKnown + 99, {1, kNoLimit, choose_simd("")}};
  const auto next_values = [&](const KernelType& type) {
    const std::unique_ptr<Kernel> kernel = type.make(problem, {kKnown, &earlier, nullptr, kKnown / 4});
    std::ignore = kernel->advance_to(kKnown + 100);
    return std::pair(numbers_of(kernel->read(kKnown, 100)), kernel->depth());
  };
  EXPECT_EQ(next_values(kDenseKernel), next_values(kReferenceKernel));
}

TEST(CodeKernels, AgreeOnRandomCodesWithTailsAndThreeHeaps) {
  std::mt19937_64 random(1);
  const auto digits = [&](std::size_t count) {
    std::string text;
    while (text.size() < count) text += "0123456789ABCDEF"[random() % 2 == 0 ? random() % 16 : random() % 4];
    return text;
  };
  for (int round = 0; round < 300; ++round) {
    const std::string tail = round % 2 == 0 ? "" : '[' + digits(1 + random() % 3) + ']';
    const Rule rule = Rule::parse("048C"[random() % 4] + ('.' + digits(random() % 4)) + tail);
    if (kSetsKernel.accepts(Game::of(rule), Kind::value))
      CodeCheck(rule, 70).expect_run(kSetsKernel, {1, kNoLimit, choose_simd("")}, round % 4 < 2);
  }
  for (const char* rule : {"0.F6", "0.3F", "4.[3]", "0.[3]", "0.7[16]"})
    CodeCheck(Rule::parse(rule), 450).expect_on_every_target(kSetsKernel);
}

TEST(CodeKernels, AgreeAtEveryScaleOnManyThreads) {
  std::vector<CodeCheck> octal;
  for (const char* rule : {"0.6", "grundy", "0.106", "0.06", "0.0377353374"})
    octal.emplace_back(Rule::parse(rule), 6000);
  const CodeCheck three_heaps(Rule::parse("0.F6"), 300);
  const CodeCheck tail(Rule::parse("0.7[16]"), 300);
  for (const auto& [shrink, cores] : {std::pair(0U, 64U), {3, 7}, {7, 2}, {30, 7}}) {
    const Scaled scale(shrink, cores);
    const Machine machine{cores, kNoLimit, choose_simd("")};
    for (const CodeCheck& check : octal) {
      check.expect_run(kSparseKernel, machine, false);
      check.expect_run(kSparseKernel, {cores, 60'000, machine.simd}, true);
      check.expect_run(kDenseKernel, machine, true);
    }
    three_heaps.expect_run(kSetsKernel, machine, true);
    tail.expect_run(kSetsKernel, machine, true);
  }
}

TEST(CodeKernels, ShareSumsAmongThreads) {
  for (const auto& [rule, last] : {std::pair("0.F6", Heap{5000}), std::pair("0.[37]", Heap{66'000})}) {
    const auto values_on = [code = Rule::parse(rule), end = last + 1](unsigned threads) {
      const auto kernel =
          kSetsKernel.make({code, Kind::value, end - 1, {threads, kNoLimit, choose_simd("")}}, {});
      with_threads(threads, [&] { std::ignore = kernel->advance_to(end); });
      return kernel->read(0, end);
    };
    EXPECT_TRUE(values_on(2) == values_on(1)) << rule;
  }
}

}  // namespace
}  // namespace sgtab::test
