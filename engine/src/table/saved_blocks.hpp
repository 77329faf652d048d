#pragma once

#include "base/block_cache.hpp"
#include "run/journal.hpp"
#include "run/packing.hpp"

namespace sgtab {

/// One table's blocks in a journal. Each record holds the block's hash, its width and its values.
class SavedBlocks final : public BlockCache {
 public:
  struct Saved {
    Hash hash{};
    unsigned width = 1;
    Piece piece;
  };

  SavedBlocks(const Journal& journal, std::uint64_t item)
      : journal_(&journal), records_(journal.records(Tag::block, item)) {}

  static Bytes encode(const Hash& hash, const Values& values) {
    ByteWriter out(hash, values.width());
    put_piece(out, values.size() == kBlockHeaps ? Piece(pack(values)) : Piece(values));
    return out.bytes();
  }

  /// Nothing if it is missing, or one before it is.
  [[nodiscard]] std::optional<Saved> block(Heap index) const {
    if (index >= records_.size() || records_[index].key.part != index) return {};
    ByteReader in = journal_->read(records_[index]);
    Saved saved;
    in.read(saved.hash, saved.width);
    saved.piece = get_piece(in);
    return saved;
  }

  [[nodiscard]] Piece piece(Heap index) const {
    std::optional<Saved> saved = block(index);
    if (!saved) fail(Fault::file, "the checkpoint '{}' lacks a block", journal_->path().string());
    return std::move(saved->piece);
  }

 private:
  Values load(Heap index) override { return values_of(piece(index)); }

  const Journal* journal_;
  std::span<const Record> records_;
};

}  // namespace sgtab
