// A table's origin is the release that made it, and any known fault that may have spoilt it. Files from
// before 0.1.2 are unmarked: they don't say, so the fault is judged from the game and the values.
#include "store/origins.hpp"

#include "store/seal.hpp"

namespace sgtab {
namespace {

// Apart from the rows' seals, which earlier releases check.
std::uint64_t seal_of_origins(std::span<const Origin> origins) {
  ByteWriter fields;
  for (const Origin& origin : origins)
    fields.put_all(origin.made_by.text(), static_cast<std::uint64_t>(origin.fault));
  return seal_of(fields.bytes());
}

}  // namespace

OriginReader::OriginReader(TableReader& tables) : tables_(&tables) {
  const FileReader& file = tables.file();
  if (!file.has_attribute("tables", "origin_seal") && !file.has("tables/known_fault")) return;
  const StringColumn versions(file, "tables/made_by");
  const Values faults = file.cells("tables/known_fault", tables.size());
  if (versions.size() != tables.size()) file.damaged("its tables and their versions differ in number");
  for (std::size_t table = 0; table < tables.size(); ++table) {
    const std::optional<Version> version = Version::parse(versions[table]);
    if (!version || faults[table] > static_cast<std::uint64_t>(kLastKnownFault))
      file.damaged("it doesn't say what made its tables");
    stored_.push_back({*version, static_cast<KnownFault>(faults[table])});
  }
  if (file.number("tables", "origin_seal") != seal_of_origins(stored_))
    file.damaged("what it says made its tables was changed after it was written");
}

Origin OriginReader::origin(std::size_t table) const {
  if (!stored_.empty()) return stored_[table];
  StoredValues values(tables_->values(), tables_->offset(table));
  const Rule rule = tables_->rule(table);
  return {{}, fault_of_unmarked(Game::of(rule), tables_->row(table), values, tables_->values().width())};
}

KnownFault fault_of_unmarked(const Game& game, const TableRow& row, ValueSource& values, unsigned width) {
  if (row.period.criterion == "closed-form") return KnownFault::none;
  if (!game.traits().has_depth) return known_fault({game, row.kind, row.last_heap + 1, 0, nullptr});
  // Past a proof, the values and the depth only repeat.
  const Heap heaps = row.period.heaps_examined;
  if (row.kind == Kind::outcome) return known_fault({game, row.kind, heaps, 0, nullptr});
  const Heap worth_reading = width == 1 ? 0 : std::min(heaps, row.stored_heaps);
  return known_fault({game, row.kind, worth_reading, row.depth, &values});
}

void write_origins(FileWriter& file, std::span<const Origin> origins) {
  std::string text;
  file.add_strings("tables/made_by", origins.size(), [&](std::size_t table) -> std::string_view {
    text = origins[table].made_by.text();
    return text;
  });
  std::vector<std::uint8_t> faults;
  for (const Origin& origin : origins) faults.push_back(static_cast<std::uint8_t>(origin.fault));
  file.add_column("tables/known_fault", faults);
  file.set_attribute("tables", "origin_seal", seal_of_origins(origins));
}

}  // namespace sgtab
