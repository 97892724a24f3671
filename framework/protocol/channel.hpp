// Sends and receives frames over a socket. A frame is a length followed by that many bytes.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <chrono>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

namespace assay {

/// The worker's end of the channel. It is not stdout, on which a plugin may print.
inline constexpr int worker_descriptor = 3;

/// Sets what a reader does while no data arrives. Without `give_up_or_wait`, it waits forever.
struct Patience {
  std::chrono::milliseconds interval{-1};
  std::function<void()> give_up_or_wait;  ///< It runs after each idle interval, and may throw.
  /// Waking a process takes longer than most requests do, so the reader polls for this long first.
  std::chrono::microseconds polling{300};
};

/// This is thrown when the other end has closed, has timed out or has sent a malformed frame.
struct ChannelFault {
  bool timed_out = false;
};

class Channel {
 public:
  /// Takes ownership of the descriptor.
  explicit Channel(int descriptor) : descriptor_(descriptor) {}
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel();

  /// Sends CBOR, which unlike JSON text can carry any file name and any double.
  void send(const nlohmann::json& message) const;
  /// Returns the bytes that `send` would write.
  static std::vector<std::byte> frame(const nlohmann::json& message);
  nlohmann::json receive(const Patience& patience) const;

  void send_bytes(std::span<const std::byte> bytes) const;
  std::vector<std::byte> receive_bytes(std::size_t limit, const Patience& patience) const;

 private:
  using Clock = std::chrono::steady_clock;

  void write(std::span<const std::byte> bytes) const;
  /// Returns whether there is something to read.
  bool poll_for(std::chrono::microseconds limit) const;
  void await(const Patience& patience) const;
  void read(std::span<std::byte> bytes, const Patience& patience) const;

  int descriptor_;
  mutable Clock::time_point polls_again_;
};

}  // namespace assay
