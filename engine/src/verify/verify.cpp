// verify() checks a file against the rules alone, with none of the kernels that made it. It tells tables, a
// survey and someone's own values apart, and passes each to its check.
#include "base/parallel.hpp"
#include "base/values_file.hpp"
#include "verify/claims.hpp"
#include "verify/files.hpp"

namespace sgtab {
namespace {

Verdict verify_own_values(const std::filesystem::path& path, const VerifyOptions& how,
                          const Options& options) {
  if (!how.rule)
    throw SettingError(Fault::input,
                       fmt::format("'{}' holds values without their game: give ", path.string()), "rule", "");
  const Machine machine = machine_for(options);
  HeldValues values(0, parse_values(path, machine.memory));
  Job job(options, {"", {}, "heaps", std::min(values.end(), how.sample.value_or(kNoLimit))});
  Verdict verdict;
  with_threads(machine.threads, [&] {
    verdict = verifying::check_table({*how.rule, options.kind, values, values.end(), {}}, how.sample,
                                     {job, machine});
  });
  return verdict;
}

}  // namespace

Verdict verify(const std::filesystem::path& path, const VerifyOptions& how, const Options& options) {
  if (how.sample == std::uint64_t{0}) fail(Fault::input, "a sample must have at least 1 heap or row");
  if (holds_values(path)) return verify_own_values(path, how, options);
  readable_bytes(path);  // A file that can't be read is an error, where one that is damaged gets a verdict.
  try {
    const FileReader file(path);
    return file.has("survey") ? verifying::verify_survey(file, how, options)
                              : verifying::verify_tables(file, how, options);
  } catch (const Error& error) {
    if (error.fault() != Fault::file) throw;
    return verifying::with_fault({}, "", error.what());
  }
}

}  // namespace sgtab
