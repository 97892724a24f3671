#include "protocol/channel.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>
#include <nlohmann/json.hpp>

#include <cerrno>
#include <cstring>
#include <thread>

namespace assay {
namespace {

constexpr std::size_t max_message_bytes = 64 << 20;

}  // namespace

Channel::~Channel() { close(descriptor_); }

void Channel::send(const nlohmann::json& message) const { write(frame(message)); }

std::vector<std::byte> Channel::frame(const nlohmann::json& message) {
  const std::vector<std::uint8_t> body = nlohmann::json::to_cbor(message);
  const std::uint64_t length = body.size();
  std::vector<std::byte> bytes(sizeof length + length);
  std::memcpy(bytes.data(), &length, sizeof length);
  std::memcpy(bytes.data() + sizeof length, body.data(), length);
  return bytes;
}

nlohmann::json Channel::receive(const Patience& patience) const {
  const std::vector<std::byte> bytes = receive_bytes(max_message_bytes, patience);
  const auto* begin = reinterpret_cast<const std::uint8_t*>(bytes.data());
  nlohmann::json message = nlohmann::json::from_cbor(begin, begin + bytes.size(), true, false);
  if (!message.is_object()) throw ChannelFault{};
  return message;
}

void Channel::send_bytes(std::span<const std::byte> bytes) const {
  const std::uint64_t length = bytes.size();
  write(std::as_bytes(std::span(&length, 1)));
  write(bytes);
}

std::vector<std::byte> Channel::receive_bytes(std::size_t limit, const Patience& patience) const {
  std::uint64_t length = 0;
  read(std::as_writable_bytes(std::span(&length, 1)), patience);
  if (length > limit) throw ChannelFault{};
  std::vector<std::byte> bytes(length);
  read(bytes, patience);
  return bytes;
}

void Channel::write(std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) throw ChannelFault{};
    if (sent > 0) bytes = bytes.subspan(sent);
  }
}

bool Channel::poll_for(std::chrono::microseconds limit) const {
  const Clock::time_point start = Clock::now();
  if (limit.count() == 0 || start < polls_again_) return false;
  pollfd waiting{descriptor_, POLLIN, 0};
  while (Clock::now() - start < limit && poll(&waiting, 1, 0) == 0) std::this_thread::yield();
  // Where other work wants the core, yielding costs a whole time slice, and sleeping does not. This
  // keeps that loss to a small share of the time.
  if (const auto spent = Clock::now() - start; spent > 2 * limit) polls_again_ = start + 40 * spent;
  return waiting.revents != 0;
}

void Channel::await(const Patience& patience) const {
  if (poll_for(patience.polling)) return;
  pollfd waiting{descriptor_, POLLIN, 0};
  const int ready = poll(&waiting, 1, static_cast<int>(patience.interval.count()));
  if (ready == 0) patience.give_up_or_wait();
  if (ready < 0 && errno != EINTR) throw ChannelFault{};
}

void Channel::read(std::span<std::byte> bytes, const Patience& patience) const {
  while (!bytes.empty()) {
    const ssize_t got = recv(descriptor_, bytes.data(), bytes.size(), MSG_DONTWAIT);
    if (got == 0 || (got < 0 && errno != EAGAIN)) throw ChannelFault{};
    if (got < 0) await(patience);
    if (got > 0) bytes = bytes.subspan(got);
  }
}

}  // namespace assay
