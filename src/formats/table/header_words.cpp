#include "formats/table/header_words.hpp"

#include <array>
#include <utility>

#include "formats/scan.hpp"

namespace holdfast::formats {
namespace {

using WordPair = std::pair<std::string_view, std::string_view>;

/// In order of preference. The first kPlainNouns are hardly ever a node's name.
constexpr auto kNodeNouns = std::to_array<std::string_view>(
    {"node",      "id",      "nodeid",     "name",       "nodename",   "nodes",  "ids",
     "names",     "vertex",  "label",      "vertices",   "sharedname", "bus",    "busid",
     "busnumber", "busname", "station",    "substation", "site",       "city",   "airport",
     "router",    "host",    "device",     "junction",   "stop",       "stopid", "gene",
     "protein",   "neuron",  "species",    "person",     "user",       "userid", "actor",
     "author",    "country", "interactor", "location",   "ip",         "code",   "index",
     "number",    "end"});
constexpr std::size_t kPlainNouns = 10;

constexpr auto kRoles = std::to_array<WordPair>({{"source", "target"},
                                                 {"from", "to"},
                                                 {"src", "dst"},
                                                 {"src", "dest"},
                                                 {"src", "tgt"},
                                                 {"src", "trg"},
                                                 {"src", "target"},
                                                 {"source", "destination"},
                                                 {"source", "dest"},
                                                 {"source", "sink"},
                                                 {"origin", "destination"},
                                                 {"origin", "dest"},
                                                 {"tail", "head"},
                                                 {"sender", "receiver"},
                                                 {"sender", "recipient"},
                                                 {"parent", "child"},
                                                 {"regulator", "target"},
                                                 {"tf", "target"},
                                                 {"fbus", "tbus"},
                                                 {"initnode", "termnode"},
                                                 {"startnode", "endnode"},
                                                 {"startid", "endid"},
                                                 {"startstation", "endstation"}});

/// A header's keys. One wider than any real table of links has none.
class HeaderKeys {
 public:
  explicit HeaderKeys(const Cells& header) {
    if (header.size() > 2000) return;
    for (const std::string_view cell : header) keys_.push_back(header_key(cell));
  }

  /// The columns whose keys are these words, both with the noun before them or both after.
  Columns find(WordPair words, std::string_view noun = {}) const {
    for (const auto& [before, after] : {WordPair{{}, noun}, WordPair{noun, {}}}) {
      const auto first = position(before, words.first, after);
      const auto second = first ? position(before, words.second, after) : std::nullopt;
      if (second) return {*first, *second};
    }
    return {};
  }

  std::optional<std::size_t> position(std::string_view before, std::string_view word,
                                      std::string_view after) const {
    for (std::size_t at = 0; at < keys_.size(); ++at) {
      const std::string_view key = keys_[at];
      if (key.size() == before.size() + word.size() + after.size() && key.starts_with(before) &&
          key.ends_with(after) && key.substr(before.size(), word.size()) == word) {
        return at;
      }
    }
    return std::nullopt;
  }

  bool mentions(std::string_view word) const {
    return std::ranges::any_of(
        keys_, [&](std::string_view key) { return key.starts_with(word) || key.ends_with(word); });
  }

 private:
  std::vector<std::string> keys_;
};

}  // namespace

std::string header_key(std::string_view cell) {
  std::string key = lower_case(replaced(cell, kNoBreakSpace, ""));
  std::erase_if(key, [](char letter) {
    return !is_digit(letter) && (letter < 'a' || letter > 'z') && (letter & 0x80) == 0;
  });
  return key;
}

Columns link_columns(const Cells& header) {
  const HeaderKeys keys(header);
  for (const WordPair& role : kRoles) {
    if (!keys.mentions(role.first)) continue;
    if (Columns found = keys.find(role); !found.empty()) return found;
    for (const std::string_view noun : kNodeNouns) {
      if (Columns found = keys.find(role, noun); !found.empty()) return found;
    }
  }
  return {};
}

Columns numbered_columns(const Cells& header) {
  const HeaderKeys keys(header);
  for (const std::string_view noun : kNodeNouns) {
    for (const WordPair& marks : {WordPair{"0", "1"}, WordPair{"1", "2"}, WordPair{"a", "b"}}) {
      if (Columns found = keys.find(marks, noun); !found.empty()) return found;
    }
  }
  return keys.find({"start", "end"});
}

Columns node_column(const Cells& header, bool any_noun) {
  const HeaderKeys keys(header);
  for (std::size_t noun = 0; noun < (any_noun ? kNodeNouns.size() : kPlainNouns); ++noun) {
    if (const auto found = keys.position({}, kNodeNouns[noun], {})) return {*found};
  }
  for (const std::string_view noun : kNodeNouns) {
    for (const std::string_view ending : {"s", "id", "name"}) {
      if (const auto found = keys.position({}, noun, ending); found && any_noun) return {*found};
    }
  }
  return {};
}

bool is_role_word(std::string_view cell) {
  return is_one_of(header_key(cell), {"source", "target", "from", "to", "src", "dst"});
}

bool is_attribute_word(std::string_view cell) {
  return is_one_of(header_key(cell),
                   {"weight", "w", "value", "count", "cost", "length", "distance", "capacity",
                    "score", "time", "timestamp", "date", "type", "interaction", "sign", "label"});
}

}  // namespace holdfast::formats
