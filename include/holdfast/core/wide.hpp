#pragma once

namespace holdfast {

__extension__ using Uint128 = unsigned __int128;

}  // namespace holdfast
