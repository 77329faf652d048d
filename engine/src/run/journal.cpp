#include "run/journal.hpp"

#include <fcntl.h>
#include <xxhash.h>

#include <algorithm>
#include <fstream>

namespace sgtab {
namespace {

// The last character counts the layouts of the records.
constexpr std::string_view kMagic = "sgtab checkpoint 1";
constexpr std::size_t kBufferBytes = std::size_t{1} << 20;

struct Header {
  RecordKey key;
  std::uint64_t size;
  std::uint64_t checksum;
};

std::uint64_t checksum_of(const RecordKey& key, std::span<const std::byte> bytes) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), XXH3_64bits(&key, sizeof key));
}

std::optional<std::pair<RecordKey, Bytes>> read_record(const Descriptor& file, std::uint64_t offset,
                                                       std::uint64_t end) {
  Header header{};
  if (end < offset + sizeof header || !file.read(offset, std::as_writable_bytes(std::span(&header, 1))))
    return {};
  if (header.size > end - offset - sizeof header) return {};
  Bytes bytes(header.size);
  if (!file.read(offset + sizeof header, bytes) || checksum_of(header.key, bytes) != header.checksum)
    return {};
  return std::pair(header.key, std::move(bytes));
}

}  // namespace

bool Journal::is_journal(const std::filesystem::path& path) {
  std::string start(kMagic.size(), '\0');
  std::ifstream(path).read(start.data(), static_cast<std::streamsize>(start.size()));
  return start == kMagic;
}

Journal::Journal(const std::filesystem::path& path, const Task& task, bool force)
    : path_(path), file_(std::make_unique<Descriptor>(path, O_RDWR | O_CREAT)) {
  // A run that ended just now has removed the file that this one opened.
  if (!file_->try_lock() || !file_->is_at_path()) {
    fail(Fault::file, "another run is using the checkpoint '{}'", path.string());
  }
  if (!std::filesystem::is_regular_file(path) || (file_->size() > 0 && !is_journal(path))) {
    fail(Fault::input, "'{}' is not a checkpoint of this sgtab, and won't be replaced by one", path.string());
  }
  load();
  const bool holds_work =
      std::ranges::any_of(index_, [](const Record& record) { return record.key.tag > Tag::progress; });
  saved_ = holds_work && task_.identity == task.identity;
  if (holds_work && !saved_ && !force) {
    fail(Fault::input,
         "'{}' holds the unfinished work of another command ({}): finish that, or remove the file",
         path.string(), task_.description);
  }
  if (saved_) {
    file_->truncate(written_);
    return;
  }
  task_ = task;
  index_.clear();
  written_ = 0;
  const auto magic = std::as_bytes(std::span(kMagic));
  pending_.assign(magic.begin(), magic.end());
  append({}, ByteWriter(task.description, task.identity, task.unit, task.total).bytes());
  try {
    file_->truncate(0);
    flush();
  } catch (const Error&) {
    remove();
    throw;
  }
}

Journal::Journal(const std::filesystem::path& path, std::vector<Record> records, Forward forward)
    : path_(path),
      file_(records.empty() ? nullptr : std::make_unique<Descriptor>(path, O_RDONLY)),
      forward_(std::move(forward)),
      index_(std::move(records)) {}

Journal::Journal(const std::filesystem::path& path)
    : path_(path), file_(std::make_unique<Descriptor>(path, O_RDONLY)) {
  load();
  if (index_.empty()) fail(Fault::file, "the checkpoint '{}' is damaged", path.string());
}

void Journal::load() {
  const std::uint64_t end = file_->size();
  written_ = kMagic.size();
  while (const auto record = read_record(*file_, written_, end)) {
    appended_.push_back({record->first, written_, sizeof(Header) + record->second.size()});
    written_ += appended_.back().size;
  }
  reindex();
  for (const Record& record : records(Tag::task)) {
    read(record).read(task_.description, task_.identity, task_.unit, task_.total);
  }
}

std::uint64_t Journal::saved_progress() const {
  const std::span<const Record> found = records(Tag::progress);
  return found.empty() ? 0 : read(found.back()).get<std::uint64_t>();
}

std::span<const Record> Journal::records(Tag tag) const {
  return std::ranges::equal_range(index_, tag, {}, [](const Record& record) { return record.key.tag; });
}

std::span<const Record> Journal::records(Tag tag, std::uint64_t item) const {
  return std::ranges::equal_range(index_, std::pair(tag, item), {}, [](const Record& record) {
    return std::pair(record.key.tag, record.key.item);
  });
}

ByteReader Journal::read(const Record& record) const {
  auto found = read_record(*file_, record.offset, record.offset + record.size);
  if (!found || found->first != record.key) {
    fail(Fault::file, "the checkpoint '{}' changed under this run", path().string());
  }
  return ByteReader(std::move(found->second));
}

void Journal::append(const RecordKey& key, std::span<const std::byte> bytes) {
  if (forward_) return forward_(key, bytes);
  const Header header{key, bytes.size(), checksum_of(key, bytes)};
  const auto header_bytes = std::as_bytes(std::span(&header, 1));
  const std::scoped_lock lock(mutex_);
  appended_.push_back({key, written_ + pending_.size(), sizeof header + bytes.size()});
  pending_.insert(pending_.end(), header_bytes.begin(), header_bytes.end());
  pending_.insert(pending_.end(), bytes.begin(), bytes.end());
  if (pending_.size() >= kBufferBytes) flush();
}

void Journal::flush() {
  file_->write(written_, pending_);
  written_ += pending_.size();
  pending_.clear();
}

void Journal::commit(std::uint64_t progress) {
  if (forward_) return;
  append({Tag::progress}, ByteWriter(progress).bytes());
  {
    const std::scoped_lock lock(mutex_);
    flush();
    saved_ = true;
  }
  file_->sync();
}

void Journal::reindex() {
  if (!pending_.empty()) flush();
  index_.insert(index_.end(), appended_.begin(), appended_.end());
  appended_ = {};
  std::ranges::sort(index_, [](const Record& a, const Record& b) {
    return a.key != b.key ? a.key < b.key : a.offset > b.offset;
  });
  index_.erase(std::ranges::unique(index_, {}, &Record::key).begin(), index_.end());
}

void Journal::remove() {
  std::error_code ignored;  // The result is safe by now, and the next run would clear the file away.
  if (file_->is_at_path()) std::filesystem::remove(path(), ignored);
}

}  // namespace sgtab
