// Nothing is shown at first, so a short command stays silent. A log's lines then come ever more rarely, from
// 10 seconds to 10 minutes apart. The time left assumes that the rate so far will hold.
#include "cli/progress.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

namespace sgtab::cli {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

std::atomic<bool> bar_is_shown = false;

std::string format_time(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f}s", seconds);
  if (seconds < 100 * 60) return fmt::format("{:.0f}m", seconds / 60);
  if (seconds < 100 * 3600) return fmt::format("{:.1f}h", seconds / 3600);
  return fmt::format("{:.3g}d", seconds / 86400);
}

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

class Display {
 public:
  void operator()(const Progress& progress) {
    const Clock::time_point now = Clock::now();
    // The rate counts from the first report, which may include work that an earlier run did.
    if (!first_done_ || progress.done < *first_done_) {
      first_done_ = progress.done;
      first_time_ = now;
    }
    if (now < due_ || progress.done == *first_done_) return;
    const double rate = static_cast<double>(progress.done - *first_done_) /
                        std::chrono::duration<double>(now - first_time_).count();
    const double share = static_cast<double>(progress.done) / static_cast<double>(progress.total);
    const std::string text = fmt::format(
        "{:3.0f}%  {} left  {:.3g} {}/s", 100 * share,
        format_time(static_cast<double>(progress.total - progress.done) / rate), rate, progress.unit);
    if (is_terminal_) return draw_bar(share, text);
    std::ignore = std::fputs(
        fmt::format("sgtab: {} of {} {}: {}\n", progress.done, progress.total, progress.unit, text).c_str(),
        stderr);
    due_ = now + std::clamp<Clock::duration>((now - first_time_) / 2, 10s, 10min);
  }

 private:
  static void draw_bar(double share, const std::string& text) {
    constexpr std::size_t kTextRoom = 40;
    constexpr std::size_t kLongestBar = 50;
    // Two columns stay free for the terminal's echo of Ctrl-C, which would wrap the line.
    const std::size_t width = std::max<std::size_t>(terminal_width(), 7) - 3;
    std::string line = text;
    // Whole fields go, because a number that is cut short misleads.
    if (line.size() > width) line.resize(line.rfind("  ", width));
    if (width > kTextRoom + 10) {
      const std::size_t cells = std::min(width - kTextRoom - 3, kLongestBar);
      const auto filled = static_cast<std::size_t>(share * static_cast<double>(cells));
      line = fmt::format("[{:<{}}] {}", std::string(filled, '#'), cells, text);
    }
    std::ignore = std::fputs(fmt::format("\r{:.{}}\033[K", line, width).c_str(), stderr);
    bar_is_shown = true;
  }

  bool is_terminal_ = isatty(STDERR_FILENO) == 1;
  Clock::time_point due_ = Clock::now() + (is_terminal_ ? 300ms : 10s);
  std::optional<std::uint64_t> first_done_;
  Clock::time_point first_time_;
};

}  // namespace

std::function<void(const Progress&)> progress_display() { return Display(); }

void clear_progress() {
  if (bar_is_shown && bar_is_shown.exchange(false)) std::ignore = std::fputs("\r\033[K", stderr);
}

}  // namespace sgtab::cli
