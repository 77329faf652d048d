#pragma once

namespace sgtab {

/// Of docs/format.md. Every earlier version must stay readable.
constexpr unsigned kFormatVersion = 1;

}  // namespace sgtab
