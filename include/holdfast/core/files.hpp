// Files that survive a crash. Failures throw std::system_error with the path and the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <utility>

#include "holdfast/core/bytes.hpp"

namespace holdfast {

namespace fs = std::filesystem;

class File {
 public:
  /// `flags` are those of open(2).
  File(fs::path path, int flags);
  File(File&& other) noexcept
      : path_(std::move(other.path_)), descriptor_(std::exchange(other.descriptor_, -1)) {}
  ~File();

  int descriptor() const { return descriptor_; }
  std::uint64_t size() const;
  /// Shorter than `size` if the file ends first.
  Bytes read(std::uint64_t offset, std::uint64_t size) const;
  void write(std::uint64_t offset, std::string_view bytes) const;
  void sync() const;

 private:
  void check(bool succeeded, std::string_view verb) const;

  fs::path path_;
  int descriptor_;
};

Bytes read_file(const fs::path& path);

/// Syncs `draft`, renames it over `target` and syncs that folder: `target` is old or new, whole.
void publish(const fs::path& draft, const fs::path& target);

/// Writes through a draft beside `target`.
void replace_file(const fs::path& target, std::string_view content);

/// `path` with `suffix` added to its name.
inline fs::path suffixed(fs::path path, std::string_view suffix) { return path += suffix; }

/// Refuses a path whose folder cannot be written. That folder may be missing, but not the one above
/// it: a longer missing path is more likely a slip. Changes nothing.
void check_writable(const fs::path& path);

/// check_writable(), and then makes the path's folder if it is missing.
void make_folder_for(const fs::path& path);

}  // namespace holdfast
