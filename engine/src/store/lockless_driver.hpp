// How HDF5 reaches the disk: by plain reads and writes, with no lock.
//
// A file is written under a name of its own and never changed afterwards, so a lock could only get in the
// way. HDF5's own drivers can be told not to lock, but HDF5_USE_FILE_LOCKING overrules that, and they then
// fail on a file that h5py holds, or on a file system without locks. They also refuse a file that another
// part of the program has open with other settings. A driver that has no way to lock is spared all that.
#pragma once

#include <H5Cpp.h>

namespace sgtab {

void use_lockless_driver(H5::FileAccPropList& access);

}  // namespace sgtab
