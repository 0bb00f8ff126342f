#include "formats/dot_tokens.hpp"

#include "formats/scan.hpp"

namespace holdfast::formats {
namespace {

void skip_dot_comments(const Source& source, std::string_view& rest) {
  for (skip_comments(rest, '#');; skip_comments(rest, '#')) {
    if (rest.starts_with(kNoBreakSpace)) {
      take(rest, kNoBreakSpace.size());
    } else if (rest.starts_with("//")) {
      take_line(rest);
    } else if (rest.starts_with("/*")) {
      const std::size_t close = rest.find("*/", 2);
      if (close == std::string_view::npos) source.fail(rest, "a comment is never closed");
      take(rest, close + 2);
    } else {
      return;
    }
  }
}

void append_dot_string(const Source& source, std::string_view& rest, std::string& text) {
  const std::string_view opening = take(rest, 1);
  while (!rest.starts_with('"')) {
    if (rest.empty()) source.fail(opening, "a string is never closed");
    const std::string_view piece = take(rest, rest[0] == '\\' ? 2 : 1);
    if (piece != "\\\n") text += piece == "\\\"" ? "\"" : piece;
  }
  take(rest, 1);
}

std::string_view take_html_string(const Source& source, std::string_view& rest) {
  std::size_t open = 0;
  for (std::size_t at = 0; at < rest.size(); ++at) {
    if (rest[at] == '<') ++open;
    if (rest[at] == '>' && --open == 0) return take(rest, at + 1).substr(1, at - 1);
  }
  source.fail(rest, "a '<' is never closed");
}

bool is_dot_letter(char letter) {
  const char lower = static_cast<char>(letter | 0x20);
  return (lower >= 'a' && lower <= 'z') || is_digit(letter) || letter == '_' || letter == '.' ||
         (letter & 0x80) != 0;
}

}  // namespace

DotToken take_dot_token(const Source& source, std::string_view& rest) {
  using Kind = DotToken::Kind;
  skip_dot_comments(source, rest);
  DotToken token{Kind::id, {}, rest};
  if (rest.empty()) return {Kind::end, {}, rest};
  if (rest[0] == '"') {
    append_dot_string(source, rest, token.text);
    for (skip_dot_comments(source, rest); rest.starts_with('+'); skip_dot_comments(source, rest)) {
      take(rest, 1);
      skip_dot_comments(source, rest);
      if (!rest.starts_with('"')) source.fail(rest, "a string must follow '+'");
      append_dot_string(source, rest, token.text);
    }
  } else if (rest[0] == '<') {
    token.text = take_html_string(source, rest);
  } else if (rest.starts_with("->") || rest.starts_with("--")) {
    return {Kind::symbol, std::string(take(rest, 2)), token.place};
  } else {
    if (rest[0] == '-' && rest.size() > 1 && (is_digit(rest[1]) || rest[1] == '.')) {
      token.text = take(rest, 1);
    }
    while (!rest.empty() && is_dot_letter(rest[0]) && !rest.starts_with(kNoBreakSpace)) {
      token.text += take(rest, 1);
    }
    if (token.text.empty()) return {Kind::symbol, std::string(take(rest, 1)), token.place};
    std::string lower = lower_case(token.text);
    if (is_one_of(lower, {"strict", "graph", "digraph", "subgraph", "node", "edge"})) {
      return {Kind::keyword, std::move(lower), token.place};
    }
  }
  return token;
}

}  // namespace holdfast::formats
