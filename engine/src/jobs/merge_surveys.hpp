#pragma once

#include "store/file_reader.hpp"
#include "store/file_writer.hpp"

namespace sgtab {

/// Writes the survey that the shards make up, with what the retries proved folded in.
void merge_surveys(FileWriter& file, const std::vector<FileReader>& shards,
                   const std::vector<FileReader>& retries);

}  // namespace sgtab
