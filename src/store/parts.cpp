#include "holdfast/store/parts.hpp"

#include "holdfast/core/error.hpp"
#include "holdfast/random/key.hpp"

namespace holdfast {
namespace {

constexpr std::uint32_t kCheckpointVersion = 1;

}  // namespace

Bytes sealed(std::string_view content) {
  const Bytes versioned = encode(kCheckpointVersion).append(content);
  return encode(Key{}.with(versioned)) + versioned;
}

Bytes unsealed(std::string_view bytes, const fs::path& source) {
  const Damaged damaged(source.string() + " is damaged");
  if (bytes.size() < sizeof(Key) + sizeof kCheckpointVersion) throw Damaged(damaged);
  const auto checksum = encoding::next<Key>(bytes);
  if (checksum != Key{}.with(bytes)) throw Damaged(damaged);
  if (encoding::next<std::uint32_t>(bytes) > kCheckpointVersion) {
    refuse("{} was written by a later version of holdfast", source.string());
  }
  return Bytes(bytes);
}

}  // namespace holdfast
