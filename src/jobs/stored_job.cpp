#include "jobs/stored_job.hpp"

#include "holdfast/core/error.hpp"
#include "holdfast/core/text.hpp"
#include "holdfast/jobs/version.hpp"
#include "holdfast/store/parts.hpp"

namespace holdfast {

void write_stored_job(const fs::path& parts, const StoredJob& job) {
  replace_file(parts / "job", sealed(encode(job)));
}

std::optional<StoredJob> read_stored_job(const fs::path& parts) {
  std::error_code missing;
  if (!fs::exists(parts / "job", missing)) return std::nullopt;
  try {
    return decode<StoredJob>(unsealed(read_file(parts / "job"), parts / "job"));
  } catch (const Damaged&) {
    return std::nullopt;
  }
}

void write_heading(ResultWriter& writer, const StoredJob& job, bool complete) {
  const std::string& seed = job.identity.settings.at("seed");
  const std::uint64_t number = parse_count(seed, "seed");
  writer.set("kind", job.identity.kind);
  writer.set("version", version());
  writer.set("commit", commit());
  writer.set("seed", number <= INT64_MAX ? Cell(number) : Cell(seed));
  writer.set("complete", complete);
  writer.set("job", job.toml);
  write_sealed(writer, "identity", encode(job.identity));
}

Identity read_identity(const ResultFile& result) {
  return decode<Identity>(read_sealed(result, "identity"));
}

void write_sealed(ResultWriter& writer, const std::string& name, std::string_view content) {
  const Bytes bytes = sealed(content);
  writer.append({"tallies", name, name + "_byte"},
                std::span(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()));
}

Bytes read_sealed(const ResultFile& result, const std::string& name) {
  const auto bytes = result.read<std::uint8_t>("tallies/" + name);
  try {
    return unsealed({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, result.path());
  } catch (const Damaged& damaged) {
    throw InputError(damaged.what());
  }
}

}  // namespace holdfast
