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

/// The folder that holds the unfinished work of a result.
inline fs::path parts_folder(const fs::path& result) { return suffixed(result, ".parts"); }

/// `content` with a format version and a checksum.
Bytes sealed(std::string_view content);

/// Stored data that fails its checksum.
class Damaged : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The content again. Throws Damaged, or an InputError if a later version of holdfast sealed it.
Bytes unsealed(std::string_view bytes, const fs::path& source);

}  // namespace holdfast
