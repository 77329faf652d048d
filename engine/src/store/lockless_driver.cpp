// An HDF5 driver is a table of C callbacks. These pass each request to a Descriptor, and those for locking
// are left null.
#include "store/lockless_driver.hpp"

#include <fcntl.h>

#include <algorithm>
#include <limits>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "run/descriptor.hpp"
#include "store/hdf5_call.hpp"

namespace sgtab {
namespace {

struct DriverFile : H5FD_t {
  DriverFile(const char* name, int flags) : H5FD_t(), descriptor(name, flags) {}

  Descriptor descriptor;
  haddr_t allocated = 0;  // HDF5's "end of address space".
  haddr_t size = 0;
};

DriverFile& own(H5FD_t* file) { return *static_cast<DriverFile*>(file); }
const DriverFile& own(const H5FD_t* file) { return *static_cast<const DriverFile*>(file); }

// No exception may pass through HDF5.
template <class Work>
herr_t reporting_failure(const Work& work) {
  const auto report = [](const char* cause) {
    H5Epush2(H5E_DEFAULT, "", "sgtab", 0, H5E_ERR_CLS, H5E_VFL, H5E_SYSERRSTR, "%s", cause);
    return -1;
  };
  try {
    work();
    return 0;
  } catch (const SystemError& error) {
    return report(error.cause().message().c_str());
  } catch (const std::exception& error) {
    return report(error.what());
  }
}

// The file exists already: see PendingFile.
H5FD_t* driver_open(const char* name, unsigned flags, hid_t /*access*/, haddr_t /*most*/) {
  std::unique_ptr<DriverFile> opened;
  const herr_t status = reporting_failure([&] {
    opened = std::make_unique<DriverFile>(name, (flags & H5F_ACC_RDWR) != 0 ? O_RDWR : O_RDONLY);
    opened->size = opened->descriptor.size();
  });
  return status == 0 ? opened.release() : nullptr;
}

herr_t driver_close(H5FD_t* file) {
  delete &own(file);
  return 0;
}

herr_t driver_features(const H5FD_t* /*file*/, unsigned long* flags) {
  *flags = H5FD_FEAT_AGGREGATE_METADATA | H5FD_FEAT_ACCUMULATE_METADATA | H5FD_FEAT_DATA_SIEVE |
           H5FD_FEAT_AGGREGATE_SMALLDATA | H5FD_FEAT_DEFAULT_VFD_COMPATIBLE;
  return 0;
}

herr_t driver_allocate(H5FD_t* file, H5FD_mem_t /*type*/, haddr_t end) {
  own(file).allocated = end;
  return 0;
}

// What is allocated but not yet written reads as zeros.
herr_t driver_read(H5FD_t* file, H5FD_mem_t /*type*/, hid_t /*transfer*/, haddr_t offset, std::size_t count,
                   void* out) {
  const std::span bytes(static_cast<std::byte*>(out), count);
  const std::size_t stored = std::min<haddr_t>(count, saturating_sub(own(file).size, offset));
  std::ranges::fill(bytes.subspan(stored), std::byte{0});
  return reporting_failure([&] {
    if (!own(file).descriptor.read(offset, bytes.first(stored)))
      fail(Fault::file, "it shrank while it was open");
  });
}

herr_t driver_write(H5FD_t* file, H5FD_mem_t /*type*/, hid_t /*transfer*/, haddr_t offset, std::size_t count,
                    const void* in) {
  return reporting_failure([&] {
    own(file).descriptor.write(offset, {static_cast<const std::byte*>(in), count});
    own(file).size = std::max(own(file).size, offset + count);
  });
}

herr_t driver_truncate(H5FD_t* file, hid_t /*transfer*/, hbool_t /*closing*/) {
  if (own(file).size == own(file).allocated) return 0;
  return reporting_failure([&] {
    own(file).descriptor.truncate(own(file).allocated);
    own(file).size = own(file).allocated;
  });
}

H5FD_class_t driver_class() {
  H5FD_class_t driver{};
#ifdef H5FD_CLASS_VERSION  // From HDF5 1.13 on.
  driver.version = H5FD_CLASS_VERSION;
  driver.value = H5_VFD_RESERVED + 83;  // Of those left for private use. It never gets into a file.
#endif
  driver.name = "sgtab";
  driver.maxaddr = std::numeric_limits<off_t>::max();
  driver.fc_degree = H5F_CLOSE_WEAK;
  driver.open = &driver_open;
  driver.close = &driver_close;
  driver.query = &driver_features;
  driver.get_eoa = [](const H5FD_t* file, H5FD_mem_t /*type*/) { return own(file).allocated; };
  driver.set_eoa = &driver_allocate;
  driver.get_eof = [](const H5FD_t* file, H5FD_mem_t /*type*/) { return own(file).size; };
  driver.read = &driver_read;
  driver.write = &driver_write;
  driver.truncate = &driver_truncate;
  std::ranges::copy(std::initializer_list<H5FD_mem_t> H5FD_FLMAP_DICHOTOMY, driver.fl_map);
  return driver;
}

}  // namespace

// Registered for each use, so that nothing outlives a program's call of H5close().
void use_lockless_driver(H5::FileAccPropList& access) {
  const H5FD_class_t driver = driver_class();
  const hid_t id = H5FDregister(&driver);
  check_hdf5(H5Pset_driver(access.getId(), id, nullptr));
  check_hdf5(H5FDunregister(id));
}

}  // namespace sgtab
