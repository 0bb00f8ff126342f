#include "holdfast/random/stream.hpp"

#include <Random123/philox.h>

#include <algorithm>

namespace holdfast {

Stream::Stream(Key key, std::uint64_t index) {
  const auto block = r123::Philox4x64_R<7>()({{index, 0, 0, 0}}, {{key.low, key.high}});
  std::ranges::copy(block.v, state_.begin());
}

}  // namespace holdfast
