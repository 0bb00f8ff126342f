#include "holdfast/core/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstring>
#include <system_error>

#include "holdfast/core/error.hpp"

namespace holdfast {

File::File(fs::path path, int flags)
    : path_(std::move(path)), descriptor_(::open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  check(descriptor_ >= 0, (flags & O_ACCMODE) == O_RDONLY ? "read" : "write");
}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void File::check(bool succeeded, std::string_view verb) const {
  if (succeeded) return;
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(),
                          fmt::format("cannot {} {}", verb, path_.string()));
}

std::uint64_t File::size() const {
  const off_t end = ::lseek(descriptor_, 0, SEEK_END);
  check(end >= 0, "read");
  return end;
}

Bytes File::read(std::uint64_t offset, std::uint64_t size) const {
  Bytes bytes(size, '\0');
  std::size_t filled = 0;
  while (filled < size) {
    const ssize_t got =
        ::pread(descriptor_, &bytes[filled], size - filled, static_cast<off_t>(offset + filled));
    check(got >= 0, "read");
    if (got == 0) break;
    filled += got;
  }
  bytes.resize(filled);
  return bytes;
}

void File::write(std::uint64_t offset, std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t put =
        ::pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    check(put >= 0, "write");
    bytes.remove_prefix(put);
    offset += put;
  }
}

// EINVAL: some file systems cannot sync a folder.
void File::sync() const { check(::fsync(descriptor_) == 0 || errno == EINVAL, "write"); }

Bytes read_file(const fs::path& path) {
  const File file(path, O_RDONLY);
  return file.read(0, fs::file_size(path));
}

void publish(const fs::path& draft, const fs::path& target) {
  File(draft, O_WRONLY).sync();
  fs::rename(draft, target);
  File(fs::absolute(target).parent_path(), O_RDONLY).sync();
}

void replace_file(const fs::path& target, std::string_view content) {
  const fs::path draft = suffixed(target, fmt::format(".{}.draft", ::getpid()));
  bool created = false;
  try {
    const File file(draft, O_WRONLY | O_CREAT | O_TRUNC);
    created = true;
    file.write(0, content);
    publish(draft, target);
  } catch (const std::system_error& error) {
    if (!created) refuse("cannot write {}: {}", target.string(), error.code().message());
    ::unlink(draft.c_str());
    throw std::system_error(error.code(), "cannot write " + target.string());
  }
}

void check_writable(const fs::path& path) {
  fs::path folder = fs::absolute(path).parent_path();
  if (::access(folder.c_str(), F_OK) != 0 && errno == ENOENT) folder = folder.parent_path();
  if (::access((folder / "").c_str(), W_OK | X_OK) != 0) {
    const int cause = errno;
    refuse("cannot write {}: {}: {}", path.string(), folder.string(), std::strerror(cause));
  }
}

void make_folder_for(const fs::path& path) {
  check_writable(path);
  std::error_code error;
  fs::create_directory(fs::absolute(path).parent_path(), error);
  if (error) refuse("cannot write {}: {}", path.string(), error.message());
}

}  // namespace holdfast
