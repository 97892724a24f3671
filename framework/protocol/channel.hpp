// Frames over a socket: a length, then that many bytes.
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

/// What a reader does while nothing comes. With no `give_up_or_wait`, it waits for ever.
struct Patience {
  std::chrono::milliseconds interval{-1};
  std::function<void()> give_up_or_wait;  ///< Called after each silent interval; may throw.
};

/// The other end has gone, has stayed silent for too long, or has sent rubbish.
struct ChannelFault {
  bool timed_out = false;
};

class Channel {
 public:
  /// Takes over the descriptor.
  explicit Channel(int descriptor) : descriptor_(descriptor) {}
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel();

  /// As CBOR, which unlike JSON text carries any file name and any double.
  void send(const nlohmann::json& message) const;
  /// What `send` would write.
  static std::vector<std::byte> frame(const nlohmann::json& message);
  nlohmann::json receive(const Patience& patience) const;

  void send_bytes(std::span<const std::byte> bytes) const;
  std::vector<std::byte> receive_bytes(std::size_t most, const Patience& patience) const;

 private:
  void write(std::span<const std::byte> bytes) const;
  void read(std::span<std::byte> bytes, const Patience& patience) const;

  int descriptor_;
};

}  // namespace assay
