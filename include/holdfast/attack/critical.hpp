#pragma once

#include <cstdint>

#include "holdfast/attack/attack.hpp"

namespace holdfast {

/// How many critical links go first under `critical`, which has classified them already. 0 for any
/// other attack, and for the adaptive one.
std::uint32_t critical_links_of(const Attacker& attacker);

}  // namespace holdfast
