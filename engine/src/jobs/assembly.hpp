// The last step of generate(): from a journal full of blocks to the finished file.
#pragma once

#include "jobs/earlier_file.hpp"
#include "run/job.hpp"

namespace sgtab {

/// Writes the journal's finished tables, and those of the earlier file that they don't replace.
std::vector<TableInfo> assemble(FileWriter& file, const TableJob& job, const Journal& journal,
                                EarlierFile* earlier);

}  // namespace sgtab
