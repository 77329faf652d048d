// The command line's only door to MPI. The library knows just the Cluster interface, so nothing else needs
// MPI's headers.
#pragma once

#include <memory>

#include "sgtab/cluster.hpp"

namespace sgtab::cluster {

/// Starts MPI, which takes half a second, and ends it on destruction.
/// Throws Fault::input in a build without MPI.
std::unique_ptr<Cluster> join_mpi();

}  // namespace sgtab::cluster
