// The one part of ByteWriter that is out of line: inlined, it draws false overflow warnings from g++ 12.

#include "base/bytes.hpp"

namespace sgtab {

void ByteWriter::put_raw(std::span<const std::byte> raw) {
  bytes_.insert(bytes_.end(), raw.begin(), raw.end());
}

}  // namespace sgtab
