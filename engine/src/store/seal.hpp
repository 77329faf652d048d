// HDF5 checksums bytes, and writes new checksums when a program edits a file. A seal is the hash of the
// numbers that decide answers, so that such an edit is damage too. A file need not have any.
#pragma once

#include "base/bytes.hpp"
#include "run/digest.hpp"

namespace sgtab {

/// Numbers count as 8 bytes, and text as its length and then its bytes.
template <class... Fields>
std::uint64_t seal_of(const Fields&... fields) {
  const Hash hash = hash_bytes(ByteWriter(fields...).bytes());
  std::uint64_t seal = 0;
  // The low 64 bits, of a hash that is big-endian.
  for (std::size_t i = hash.size() - sizeof(seal); i < hash.size(); ++i) seal = (seal << 8) | hash[i];
  return seal;
}

}  // namespace sgtab
