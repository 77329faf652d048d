#include "store/file_writer.hpp"

#include <utility>

#include "base/parallel.hpp"
#include "store/format.hpp"
#include "store/hdf5_call.hpp"

namespace sgtab {
namespace {

/// Cuts and joins pieces into chunks.
class Chunker {
 public:
  Chunker(std::size_t chunk_size, const FileWriter::NextPiece& next) : chunk_size_(chunk_size), next_(next) {}

  std::optional<Piece> next_chunk() {
    Values chunk;
    while (chunk.size() < chunk_size_) {
      if (used_ == rest_.size()) {
        std::optional<Piece> piece = next_();
        if (!piece) break;
        if (chunk.size() == 0 && std::holds_alternative<Packed>(*piece)) return piece;
        rest_ = values_of(std::move(*piece));
        used_ = 0;
      }
      const std::size_t count = std::min(chunk_size_ - chunk.size(), rest_.size() - used_);
      chunk.append(rest_, std::exchange(used_, used_ + count), count);
    }
    if (chunk.size() == 0) return {};
    return chunk;
  }

 private:
  std::size_t chunk_size_;
  const FileWriter::NextPiece& next_;
  Values rest_;
  std::size_t used_ = 0;
};

Packed packed_chunk(Piece piece, unsigned width, std::size_t chunk_size) {
  if (auto* packed = std::get_if<Packed>(&piece); packed != nullptr && packed->width == width)
    return std::move(*packed);
  const Values values = values_of(std::move(piece));
  Values chunk(width, 0);
  chunk.append(values, 0, values.size());
  if (chunk.width() != width) throw std::logic_error("a value is too wide for its column");
  chunk.resize(chunk_size);
  return pack(chunk);
}

// With no times in it, a file's bytes depend on its content alone.
template <class Properties>
Properties timeless() {
  Properties properties;
  check_hdf5(H5Pset_obj_track_times(properties.getId(), false));
  return properties;
}

}  // namespace

FileWriter::FileWriter(const OutputClaim& claim, unsigned threads, std::function<void()> keep_alive)
    : failure_(fmt::format("can't write '{}'", claim.path().string())),
      pending_(claim),
      threads_(threads),
      keep_alive_(std::move(keep_alive)) {
  call([&] {
    file_ = std::make_unique<H5::H5File>(pending_.path(), H5F_ACC_TRUNC, timeless<H5::FileCreatPropList>(),
                                         file_access());
  });
  set_attribute("/", "format", "sgtab");
  set_attribute("/", "format_version", kFormatVersion);
}

// After a failure the C++ handle would print a complaint as it closes, so the C one is closed in its place.
FileWriter::~FileWriter() {
  if (!file_) return;
  call([&] {
    const hid_t id = file_->getId();
    const bool shared = H5Iinc_ref(id) > 0;
    file_.reset();
    if (shared) H5Fclose(id);
  });
}

void FileWriter::call(const std::function<void()>& hdf5) const { in_hdf5(failure_, hdf5); }

void FileWriter::add_group(const std::string& group) {
  call([&] {
    const H5::PropList properties(H5P_GROUP_CREATE);
    check_hdf5(H5Pset_obj_track_times(properties.getId(), false));
    check_hdf5(
        H5Gclose(H5Gcreate2(file_->getId(), group.c_str(), H5P_DEFAULT, properties.getId(), H5P_DEFAULT)));
  });
}

void FileWriter::set_attribute(const std::string& group, const std::string& name, std::uint64_t number) {
  call([&] {
    file_->openGroup(group)
        .createAttribute(name, unsigned_type(8), H5::DataSpace())
        .write(unsigned_type(8), &number);
  });
}

// Of fixed length, because HDF5 keeps other strings where no checksum covers them.
void FileWriter::set_attribute(const std::string& group, const std::string& name, const std::string& text) {
  call([&] {
    const H5::StrType type(H5::PredType::C_S1, text.size() + 1);
    file_->openGroup(group).createAttribute(name, type, H5::DataSpace()).write(type, text.c_str());
  });
}

void FileWriter::add_column(const std::string& name, unsigned width, std::uint64_t size,
                            const NextPiece& next) {
  const hsize_t extent = size;
  const hsize_t chunk_size = std::min(size, kBlockHeaps);
  hid_t dataset = H5I_INVALID_HID;
  const auto close = [&](hid_t* id) { call([&] { H5Dclose(*id); }); };
  call([&] {
    auto properties = timeless<H5::DSetCreatPropList>();
    if (size > 0) {
      properties.setChunk(1, &chunk_size);
      if (width > 1) properties.setShuffle();
      properties.setDeflate(1);
    }
    const H5::DataSet created =
        file_->createDataSet(name, unsigned_type(width), H5::DataSpace(1, &extent), properties);
    check_hdf5(H5Iinc_ref(dataset = created.getId()));
  });
  std::unique_ptr<hid_t, decltype(close)> open_dataset(&dataset, close);

  Chunker chunker(chunk_size, next);
  hsize_t written = 0;
  const auto write = [&](Piece& chunk) {
    const Bytes& bytes = std::get<Packed>(chunk).bytes;
    call([&] { check_hdf5(H5Dwrite_chunk(dataset, H5P_DEFAULT, 0, &written, bytes.size(), bytes.data())); });
    written += chunk_size;
    keep_alive_();
  };
  const unsigned threads = size > kBlockHeaps ? threads_ : 1;
  with_threads(threads, [&] {
    run_pipeline<Piece>(
        threads, std::size_t{4} * threads, [&] { return chunker.next_chunk(); },
        [&](Piece& chunk) { chunk = packed_chunk(std::move(chunk), width, chunk_size); }, write);
  });
  // A chunk that was never written would read as zeros.
  if (written < size) fail(Fault::file, "{}: the values for '{}' ran out", failure_, name);
  call([&] { check_hdf5(H5Dclose(*open_dataset.release())); });
}

void FileWriter::add_strings(const std::string& name, std::size_t count,
                             const std::function<std::string_view(std::size_t)>& at) {
  std::vector<std::uint8_t> text;
  std::vector<std::uint64_t> ends;
  for (std::size_t i = 0; i < count; ++i) {
    const std::string_view string = at(i);
    text.insert(text.end(), string.begin(), string.end());
    ends.push_back(text.size());
  }
  add_column(name + "_text", text);
  add_column(name + "_end", ends);
}

void FileWriter::publish() {
  call([&] {
    file_->flush(H5F_SCOPE_GLOBAL);
    file_->close();
    file_.reset();
  });
  pending_.publish();
}

}  // namespace sgtab
