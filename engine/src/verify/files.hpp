// One check for each kind of file that sgtab writes. Wrong mathematics comes back as a verdict; a file too
// damaged to read throws Fault::file.
#pragma once

#include "sgtab/verify.hpp"
#include "store/file_reader.hpp"

namespace sgtab::verifying {

Verdict verify_tables(const FileReader& file, const VerifyOptions& how, const Options& options);
Verdict verify_survey(const FileReader& file, const VerifyOptions& how, const Options& options);

}  // namespace sgtab::verifying
