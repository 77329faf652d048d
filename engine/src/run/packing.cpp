// The shuffle puts the values' first bytes together, then their second bytes, and so on. The high bytes are
// mostly alike, and deflate well: 1, 2 and 259 are 01 00 02 00 03 01, and become 01 02 03 00 00 01.

#include "run/packing.hpp"

#include <libdeflate.h>

#include <memory>

namespace sgtab {
namespace {

// The fastest level: the next ones take half as long again, to save a twentieth.
constexpr int kLevel = 1;

template <class T>
T* checked(T* pointer) {
  if (pointer == nullptr) throw std::bad_alloc();
  return pointer;
}

// Transposes a matrix of bytes with so many rows: it gathers the like bytes of all values, or undoes that.
void transpose(std::span<const std::byte> in, std::size_t rows, std::span<std::byte> out) {
  const std::size_t columns = in.size() / rows;
  if (rows > columns) {
    for (std::size_t column = 0; column < columns; ++column) {
      for (std::size_t row = 0; row < rows; ++row) out[column * rows + row] = in[row * columns + column];
    }
  } else {
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t column = 0; column < columns; ++column)
        out[column * rows + row] = in[row * columns + column];
    }
  }
}

}  // namespace

Packed pack(const Values& values) {
  thread_local const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      checked(libdeflate_alloc_compressor(kLevel)), &libdeflate_free_compressor);
  std::span<const std::byte> input = values.bytes();
  Bytes shuffled;
  if (values.width() > 1 && values.size() > 0) {
    shuffled.resize(input.size());
    transpose(input, values.size(), shuffled);
    input = shuffled;
  }
  Bytes output(libdeflate_zlib_compress_bound(compressor.get(), input.size()));
  const std::size_t size =
      libdeflate_zlib_compress(compressor.get(), input.data(), input.size(), output.data(), output.size());
  output.resize(size);
  return {values.width(), values.size(), std::move(output)};
}

std::optional<Values> unpack(const Packed& packed) {
  thread_local const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)>
      decompressor(checked(libdeflate_alloc_decompressor()), &libdeflate_free_decompressor);
  Values values(packed.width, packed.count);
  Bytes shuffled(packed.width > 1 ? values.bytes().size() : 0);
  const std::span<std::byte> output = packed.width > 1 ? shuffled : values.bytes();
  const libdeflate_result result = libdeflate_zlib_decompress(
      decompressor.get(), packed.bytes.data(), packed.bytes.size(), output.data(), output.size(), nullptr);
  if (result != LIBDEFLATE_SUCCESS) return {};
  if (packed.width > 1) transpose(shuffled, packed.width, values.bytes());
  return values;
}

void put_piece(ByteWriter& out, const Piece& piece) {
  out.put(piece.index());
  if (const auto* packed = std::get_if<Packed>(&piece)) {
    out.put_all(packed->width, packed->count, packed->bytes);
  } else {
    out.put(std::get<Values>(piece));
  }
}

Piece get_piece(ByteReader& in) {
  const bool is_packed = in.get<std::size_t>() != 0;
  if (!is_packed) return in.get<Values>();
  Packed packed;
  in.read(packed.width, packed.count, packed.bytes);
  return packed;
}

Values values_of(Piece piece) {
  if (auto* values = std::get_if<Values>(&piece)) return std::move(*values);
  std::optional<Values> values = unpack(std::get<Packed>(piece));
  if (!values) fail(Fault::file, "a block of stored values is damaged");
  return std::move(*values);
}

}  // namespace sgtab
