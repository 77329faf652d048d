// The only file that includes MPI. It waits by polling and sleeping, because a blocking call spins a core.

#include <mpi.h>

#include <chrono>
#include <deque>
#include <thread>

#include "sgtab/cluster.hpp"

namespace {

using namespace std::chrono_literals;

class MpiCluster final : public sgtab::Cluster {
 public:
  MpiCluster() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }
  MpiCluster(const MpiCluster&) = delete;
  MpiCluster& operator=(const MpiCluster&) = delete;

  // Ranks leave together. Until then what still arrives, such as a late "stop", is read and dropped.
  ~MpiCluster() override {
    MPI_Request barrier = MPI_REQUEST_NULL;
    for (int passed = 0; passed == 0; std::this_thread::sleep_for(2ms)) {
      while (receive()) continue;
      if (barrier == MPI_REQUEST_NULL && !sending_.empty()) continue;
      if (barrier == MPI_REQUEST_NULL) MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
      MPI_Test(&barrier, &passed, MPI_STATUS_IGNORE);
    }
    MPI_Finalize();
  }

  [[nodiscard]] unsigned rank() const override { return static_cast<unsigned>(rank_); }
  [[nodiscard]] unsigned size() const override { return static_cast<unsigned>(size_); }

  void send(unsigned to, std::vector<std::byte> bytes) override {
    constexpr std::size_t kMostUnderWay = 256;
    for (; rank_ != 0 && sending_.size() >= kMostUnderWay; retire_sent()) std::this_thread::sleep_for(100us);
    Sending& sending = sending_.emplace_back(Sending{std::move(bytes), MPI_REQUEST_NULL});
    MPI_Isend(sending.bytes.data(), static_cast<int>(sending.bytes.size()), MPI_BYTE, static_cast<int>(to), 0,
              MPI_COMM_WORLD, &sending.request);
  }

  std::optional<Message> receive() override {
    retire_sent();
    int arrived = 0;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &arrived, &status);
    // A probe may only set a message moving, and see it the next time.
    if (arrived == 0) MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &arrived, &status);
    if (arrived == 0) return {};
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    Message message{static_cast<unsigned>(status.MPI_SOURCE),
                    std::vector<std::byte>(static_cast<std::size_t>(size))};
    MPI_Recv(message.bytes.data(), size, MPI_BYTE, status.MPI_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return message;
  }

 private:
  struct Sending {
    std::vector<std::byte> bytes;
    MPI_Request request;
  };

  void retire_sent() {
    while (!sending_.empty()) {
      int done = 0;
      MPI_Test(&sending_.front().request, &done, MPI_STATUS_IGNORE);
      if (done == 0) return;
      sending_.pop_front();
    }
  }

  int rank_ = 0;
  int size_ = 1;
  std::deque<Sending> sending_;
};

}  // namespace

extern "C" sgtab::Cluster* sgtab_join_mpi() { return new MpiCluster(); }
