// Prints what a file holds, as text, CSV or JSON. `info`, `generate` and `merge` share it, so a file is
// described in one way whether it was just written or has been read.
#pragma once

#include "cli/report.hpp"

namespace sgtab::cli {

void print_file(const std::string& path, const FileInfo& info, Format format);

}  // namespace sgtab::cli
