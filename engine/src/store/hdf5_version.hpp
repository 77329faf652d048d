// For those who must name the library, and may not include it.
#pragma once

#include <string>

namespace sgtab {

std::string hdf5_version();

}  // namespace sgtab
