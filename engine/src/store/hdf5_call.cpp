// HDF5 reports a failure as a stack of messages, of which the deepest says what went wrong. A handler keeps
// that one for the length of a call. The lock is recursive, because calls nest.
#include "store/hdf5_call.hpp"

#include <mutex>

#include "base/fail.hpp"
#include "store/hdf5_version.hpp"
#include "store/lockless_driver.hpp"

namespace sgtab {
namespace {

std::recursive_mutex hdf5_mutex;

// The stack is gone by the time an exception is caught, because unwinding calls HDF5 again.
herr_t keep_deepest_cause(hid_t stack, void* cause) {
  const H5E_walk2_t keep = [](unsigned depth, const H5E_error2_t* error, void* text) {
    if (depth == 0 && error->desc != nullptr) *static_cast<std::string*>(text) = error->desc;
    return 0;
  };
  return static_cast<std::string*>(cause)->empty() ? H5Ewalk2(stack, H5E_WALK_UPWARD, keep, cause) : 0;
}

// HDF5 buries the system's message among times, descriptors and offsets.
std::string one_line(const std::string& cause) {
  constexpr std::string_view kLead = "error message = '";
  const std::size_t lead = cause.find(kLead);
  if (lead == std::string::npos) return cause.substr(0, cause.find('\n'));
  const std::size_t start = lead + kLead.size();
  return cause.substr(start, cause.find('\'', start) - start);
}

/// Routes HDF5's error reports to a string, and gives the program its own handler back afterwards.
class ErrorCapture {
 public:
  ErrorCapture() {
    H5Eget_auto2(H5E_DEFAULT, &handler_, &data_);
    H5Eset_auto2(H5E_DEFAULT, &keep_deepest_cause, &cause_);
  }
  ErrorCapture(const ErrorCapture&) = delete;
  ErrorCapture& operator=(const ErrorCapture&) = delete;
  ~ErrorCapture() { H5Eset_auto2(H5E_DEFAULT, handler_, data_); }
  [[nodiscard]] const std::string& cause() const { return cause_; }

 private:
  H5E_auto2_t handler_ = nullptr;
  void* data_ = nullptr;
  std::string cause_;
};

template <class Thrown>
void call_alone(const std::string& failure, const std::function<void()>& call) {
  const std::scoped_lock lock(hdf5_mutex);
  ErrorCapture capture;  // NOLINT(misc-const-correctness): HDF5 writes to it.
  try {
    call();
  } catch (const H5::Exception& error) {
    const std::string cause = capture.cause().empty() ? error.getDetailMsg() : capture.cause();
    throw Thrown(fmt::format("{}: {}", failure, one_line(cause)));
  }
}

}  // namespace

void in_hdf5(const std::string& failure, const std::function<void()>& call) {
  call_alone<SystemError>(failure, call);
}

void writing_hdf5(const std::string& failure, const std::function<void()>& call) {
  call_alone<WriteError>(failure, call);
}

std::string hdf5_version() { return fmt::format("{}.{}.{}", H5_VERS_MAJOR, H5_VERS_MINOR, H5_VERS_RELEASE); }

void check_hdf5(herr_t status) {
  if (status < 0) throw H5::Exception("sgtab", "HDF5 failed");
}

H5::FileAccPropList file_access() {
  H5::FileAccPropList access;
  access.setLibverBounds(H5F_LIBVER_V110, H5F_LIBVER_V110);
  use_lockless_driver(access);
  return access;
}

const H5::PredType& unsigned_type(unsigned width) {
  if (width == 1) return H5::PredType::STD_U8LE;
  if (width == 2) return H5::PredType::STD_U16LE;
  return width == 4 ? H5::PredType::STD_U32LE : H5::PredType::STD_U64LE;
}

}  // namespace sgtab
