#include "base/bytes.hpp"

namespace sgtab {

// Out of line: inlined, it draws false overflow warnings from g++ 12.
void ByteWriter::put_raw(std::span<const std::byte> raw) {
  bytes_.insert(bytes_.end(), raw.begin(), raw.end());
}

}  // namespace sgtab
