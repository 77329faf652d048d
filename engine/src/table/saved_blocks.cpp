// A record's last fields may be missing, so each is read only if bytes are left. Short blocks aren't packed.

#include "table/saved_blocks.hpp"

namespace sgtab {
namespace {

std::size_t size_of(const Piece& piece) {
  const auto* packed = std::get_if<Packed>(&piece);
  return packed != nullptr ? packed->count : std::get<Values>(piece).size();
}

}  // namespace

Bytes SavedBlocks::encode(const Block& block) {
  ByteWriter out(block.hash, block.values.width());
  const auto put = [&](const Values& values) {
    put_piece(out, values.size() == kBlockHeaps ? Piece(pack(values)) : Piece(values));
  };
  put(block.values);
  out.put(block.depth);
  if (block.origin.size() > 0) put(block.origin);
  return out.bytes();
}

SavedBlocks::Saved SavedBlocks::block(Heap index) const {
  if (!has(index)) fail_lacking();
  ByteReader in = journal_->read(records_[index]);
  Saved saved;
  in.read(saved.hash, saved.width);
  saved.piece = get_piece(in);
  if (in.has_more()) in.read(saved.depth);
  if (in.has_more()) saved.origin = get_piece(in);
  return saved;
}

SavedBlocks::Run SavedBlocks::first_run(Heap end, bool takes_unmarked, const KeepAlive& keep_alive) const {
  Run run;
  for (Heap index = 0; has(index) && run.heaps == index * kBlockHeaps && run.heaps < end; ++index) {
    const Version made_by = records_[index].made_by;
    if (!made_by.is_known() && !takes_unmarked) break;
    keep_alive();
    const Saved saved = block(index);
    run.heaps = std::min(end, run.heaps + size_of(saved.piece));
    run.depth = std::max(run.depth, saved.depth);
    run.made_by = std::min(run.made_by, made_by);
    if (!made_by.is_known()) {
      run.unmarked_heaps = run.heaps;
      run.unmarked_depth = saved.depth;
    }
    const bool is_short = run.heaps < (index + 1) * kBlockHeaps;
    if (is_short) break;
    run.hashes.push_back(saved.hash);
    run.widths.push_back(static_cast<std::uint8_t>(saved.width));
  }
  return run;
}

Piece SavedBlocks::piece(Heap index, std::size_t count) const {
  Piece piece = block(index).piece;
  if (size_of(piece) != count) fail_lacking();
  return piece;
}

void SavedBlocks::fail_lacking() const {
  fail(Fault::file, "the checkpoint '{}' lacks a block", journal_->path().string());
}

Values SavedBlocks::load(Heap index) {
  Saved saved = block(index);
  return values_of(std::move(saved.origin ? *saved.origin : saved.piece));
}

}  // namespace sgtab
