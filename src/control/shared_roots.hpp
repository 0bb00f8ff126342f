#pragma once

#include <map>
#include <vector>

#include "control/prime_field.hpp"
#include "holdfast/graph/network.hpp"

namespace holdfast::field {

/// Coefficients from the constant term up. The last is not 0.
using Polynomial = std::vector<Residue>;

/// Polynomials, and how often each occurs.
using PolynomialCounts = std::map<Polynomial, Node>;

/// The most polynomials that have one root in common, in any extension of the field.
Node most_sharing_a_root(const PolynomialCounts& polynomials);

}  // namespace holdfast::field
