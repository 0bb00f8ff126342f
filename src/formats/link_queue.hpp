#pragma once

#include <array>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "formats/records.hpp"

namespace holdfast::formats {

/// Adds links to records by their nodes' ids, a batch at a time, so that the lookups overlap.
class LinkQueue {
 public:
  /// With `must_be_declared`, a link adds no node: the file must declare it, before or after.
  LinkQueue(Records& records, bool must_be_declared)
      : records_(records), must_be_declared_(must_be_declared) {}

  /// The ids must stay valid until `finish`. `place` is a view into the source, for messages.
  void add(std::string_view tail, std::string_view head, Direction direction,
           std::string_view place = {}) {
    Waiting& link = batch_[waiting_];
    link.tail = records_.ids.announce(tail);
    link.head = records_.ids.announce(head);
    link.place = place;
    records_.directions.push_back(direction);
    if (++waiting_ == batch_.size()) flush();
  }

  /// Keeps an id that is not part of the source's text.
  std::string_view keep(std::string id) { return kept_.emplace_back(std::move(id)); }

  void finish();

 private:
  struct Waiting {
    NameIndex::Lookup tail;
    NameIndex::Lookup head;
    std::string_view place;
  };

  void flush();

  Records& records_;
  bool must_be_declared_;
  std::array<Waiting, 64> batch_;
  std::size_t waiting_ = 0;
  std::vector<std::pair<std::size_t, Waiting>> ahead_of_nodes_;  ///< By position in the links.
  std::deque<std::string> kept_;
};

}  // namespace holdfast::formats
