#pragma once

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

#include "sgtab/error.hpp"

namespace sgtab {

template <class... Args>
[[noreturn]] void fail(Fault fault, fmt::format_string<Args...> format, Args&&... args) {
  throw Error(fault, fmt::format(format, std::forward<Args>(args)...));
}

/// Refuses bad input.
template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
  fail(Fault::input, format, std::forward<Args>(args)...);
}

/// "can't <action> 'path': No space left on device".
class SystemError : public Error {
 public:
  SystemError(std::string_view action, const std::string& path, std::error_code cause)
      : Error(Fault::file, fmt::format("can't {} '{}': {}", action, path, cause.message())), cause_(cause) {}
  [[nodiscard]] std::error_code cause() const { return cause_; }

 private:
  std::error_code cause_;
};

[[noreturn]] inline void fail_with_errno(std::string_view action, const std::string& path) {
  const std::error_code cause(errno, std::generic_category());
  throw SystemError(action, path, cause);
}

}  // namespace sgtab
