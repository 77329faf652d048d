// The parts of the module sgtab._native, each in a file of its own. module.cpp puts them together.
#pragma once

#include "conversions.hpp"
#include "interruptible.hpp"

namespace sgtab::python {

void bind_tables(nb::module_& module);
void bind_surveys(nb::module_& module);

std::vector<Rule> parse_rules(const std::vector<std::string>& texts, const Control& control);

}  // namespace sgtab::python
