// Outcomes read off values, where they can't be computed alone: 0 where the value is 0, else 1.
#pragma once

#include "period/periodic_source.hpp"

namespace sgtab {

Values outcomes_of(const Values& values);

class Outcomes final : public ValueSource {
 public:
  explicit Outcomes(ValueSource& values) : values_(&values) {}
  void append_to(Values& out, Heap first, std::size_t count) override {
    out.append(outcomes_of(values_->read(first, count)), 0, count);
  }

 private:
  ValueSource* values_;
};

/// The least period and preperiod of the outcomes, where the values have this repeat.
Repeat outcome_repeat(PeriodicSource& values, const Repeat& repeat);

}  // namespace sgtab
