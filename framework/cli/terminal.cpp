#include "cli/terminal.hpp"

#include "base/text.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace assay {
namespace {

constexpr const char* wipe_line = "\r\033[K";
constexpr std::size_t bar_cells = 20;

bool can_redraw() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

void tell(const std::string& message) {
  std::fprintf(stderr, "assay: %s\n", printable(message).c_str());
}

void Terminal::wipe() {
  if (std::exchange(bar_is_shown_, false)) std::fputs(wipe_line, stderr);
}

void Terminal::message(const std::string& text) {
  wipe();
  tell(text);
}

void Terminal::progress(double fraction, const std::string& activity) {
  bar_is_shown_ = can_redraw();
  if (!bar_is_shown_) return;
  const double share = std::min(fraction, 1.0);
  const auto seconds =
      std::chrono::duration_cast<std::chrono::seconds>(std::chrono::steady_clock::now() - start_)
          .count();
  const std::string line =
      fmt::format("[{:.<{}}] {:3.0f}% {}:{:02} {}",
                  std::string(static_cast<std::size_t>(share * bar_cells), '#'), bar_cells,
                  100 * share, seconds / 60, seconds % 60, printable(activity));
  std::fputs((wipe_line + line.substr(0, terminal_columns() - 1)).c_str(), stderr);
}

}  // namespace assay
