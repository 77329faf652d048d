// A Family holds a Numbering: a way to make its rule number n on demand. So a survey shares out billions of
// rules as ranges of numbers, and never lists them.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "games/batch.hpp"
#include "sgtab/survey.hpp"

namespace sgtab {

class Numbering {
 public:
  virtual ~Numbering() = default;
  static const Numbering& of(const Family& family) { return *family.numbering_; }
  static Family wrap(std::shared_ptr<const Numbering> numbering) { return Family(std::move(numbering)); }

  [[nodiscard]] virtual std::uint64_t size() const = 0;
  [[nodiscard]] virtual Rule rule(std::uint64_t number) const = 0;
  [[nodiscard]] virtual Batch batch(std::uint64_t first, std::size_t count) const = 0;
  [[nodiscard]] virtual std::string description() const = 0;
  /// What tells this family from others with its description.
  [[nodiscard]] virtual std::span<const Rule> listed_rules() const { return {}; }
  /// Whether every rule has a mask.
  [[nodiscard]] virtual bool has_masks() const = 0;
  [[nodiscard]] virtual bool has_profiles() const { return false; }
  /// Whether it is known to be so many quick rules that they are best taken in very large batches.
  [[nodiscard]] virtual bool is_bulk() const { return false; }
};

}  // namespace sgtab
