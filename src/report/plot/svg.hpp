#pragma once

#include <string>

#include "report/plot/figure.hpp"

namespace holdfast {

/// An <svg> element of paths and text, without styles, ids or scripts, so that it survives
/// converters and can stand in a page beside others. `hover` adds what the page's script reads.
std::string draw_figure(const Figure& figure, bool hover);

}  // namespace holdfast
