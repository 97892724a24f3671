// Joins the results files of a sharded run, and says which results belong together.
#pragma once

#include "model/results.hpp"

namespace assay {

inline constexpr int max_shards = 10'000;

/// Returns what `a` was made with and `b` was not, such as "--seed 2", or nothing. It does not
/// compare their cases.
std::string set_up_difference(const Results& a, const Results& b);

/// Refuses an existing file unless it holds a finished run, this same shard, or no result at all.
void require_replaceable_by_run(const std::string& file, const Shards& shards);
/// Refuses an existing file unless `merged` holds all of it, or both are whole runs.
void require_replaceable_by_merge(const std::string& file, const Results& merged);

struct NamedResults {
  std::string file;
  Results results;
};

/// Returns one merged result per kind of hardware. Throws if a shard is from a different run, is
/// given twice or is unfinished.
std::vector<Results> merge_shards(const std::vector<NamedResults>& parts);

/// Returns text such as "shards 2 and 5 to 7 of 8".
std::string shards_text(const std::vector<int>& indices, int count);

/// Returns the indices from 1 to `count` that are not among `held`.
std::vector<int> missing_shards(const Shards& shards);

}  // namespace assay
