// The versions of the layout, and of the library that writes it.
#pragma once

#include <string>

namespace sgtab {

/// Of docs/format.md. Every earlier version must stay readable.
constexpr unsigned kFormatVersion = 1;

std::string hdf5_version();

}  // namespace sgtab
