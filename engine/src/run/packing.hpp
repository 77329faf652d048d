// A block is compressed once, on any thread, and the same bytes then serve the journal and the finished file.
#pragma once

#include <optional>
#include <variant>

#include "base/bytes.hpp"

namespace sgtab {

/// Values as HDF5's shuffle and deflate filters leave them, so that they go into a file untouched.
struct Packed {
  unsigned width = 1;
  std::size_t count = 0;
  Bytes bytes;
};

Packed pack(const Values& values);
/// Nothing if the bytes are damaged.
std::optional<Values> unpack(const Packed& packed);

/// Up to a block of values on their way to a file. Only a whole block is worth packing early: it becomes a
/// chunk as it is, while a shorter one must first be joined to others.
using Piece = std::variant<Values, Packed>;

void put_piece(ByteWriter& out, const Piece& piece);
Piece get_piece(ByteReader& in);
/// Throws Fault::file if the bytes are damaged.
Values values_of(Piece piece);

}  // namespace sgtab
