// Whether some files make up a whole job, by their marks (see store/shard_mark.hpp). A merge asks first,
// because a shard that is missing or repeated would give a wrong file that looks right.
#pragma once

#include <vector>

#include "store/shard_mark.hpp"

namespace sgtab {

/// Throws Fault::input unless the files are all the shards of one job, each once. A file that is no shard is
/// a whole job on its own.
void check_shard_set(const std::vector<FileReader>& files);

/// The same, for files that may belong to several jobs.
void check_shard_sets(const std::vector<FileReader>& files);

/// Whether both are shards of one job, cut the same way.
bool are_siblings(const FileReader& a, const FileReader& b);

}  // namespace sgtab
