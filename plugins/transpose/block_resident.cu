// Transposes a batch of small matrices in one pass.
//
// Idea    A block copies a group of whole matrices to shared memory, and writes them back in the
//         result's order. Both global accesses are contiguous, in words of at least four bytes.
// Bytes   Every element is read once and written once. No workspace.
// Limits  A matrix must fit in a block's shared memory.
#include "common/resident.hpp"
#include "common/shared_memory.cuh"
#include "common/words.cuh"

#include <assay/transpose/contract.hpp>
#include <assay/variant.hpp>

namespace transpose {
namespace {

constexpr std::int64_t max_single_bytes = 47 << 10;  // One block is too slow for more.

template <class T>
__global__ void __launch_bounds__(1024) transpose_groups(assay::Span<T> all, int height, int width,
                                                         int group_elements, Swizzle swizzle) {
  constexpr int per_word = Word<T>::count;
  Word<T>* const held = assay::cuda::dynamic_shared<Word<T>>();
  const std::int64_t start = std::int64_t{blockIdx.x} * group_elements;
  T* const group = all.data() + start;
  const int size = all.size() - start < group_elements ? all.size() - start : group_elements;
  const int thread = threadIdx.x;
  const int threads = blockDim.x;

  // Words are counted from the aligned one that holds the group's first element. The elements
  // before `head` and from `tail` on share their word with another group.
  const int lead = lead_of<per_word>(group);
  const int head = min(size, (per_word - lead) % per_word);
  const int tail = size - (size - head) % per_word;
  const int odd_one = thread < head ? thread : thread - head + tail;
  const auto element = [&](int index) -> T& {
    return reinterpret_cast<T*>(held)[swizzle(index, per_word)];
  };
  const auto source_of = [&](const Place& place) {
    return SourceIndex(lead, place, height, width);
  };

  if (odd_one < size) element(lead + odd_one) = group[odd_one];
  for (int i = head + thread * per_word; i < tail; i += threads * per_word)
    start_copy(held + swizzle((lead + i) / per_word), reinterpret_cast<const Word<T>*>(group + i));
  finish_copies();

  if (odd_one < size) group[odd_one] = element(*source_of(Place::of(odd_one, width, height)));
  Place place = Place::of(head + thread * per_word, width, height);
  const Place step = Place::of(threads * per_word, width, height);
#pragma unroll 4
  for (int i = head + thread * per_word; i < tail; i += threads * per_word) {
    Word<T> word;
    SourceIndex source = source_of(place);
#pragma unroll
    for (int k = 0; k < per_word; ++k, ++source) word.values[k] = element(*source);
    place.advance(step, width, height);
    *reinterpret_cast<Word<T>*>(group + i) = word;
  }
}

struct BlockResident {
  static constexpr assay::About about{.idea = "a block holds whole matrices in shared memory",
                                      .deterministic = true,
                                      .extensions = assay::Transpose::batch};
  static constexpr assay::Option options[] = {
      {"group_kib", 24, 1, 47, "the size of a block's group, where several matrices fit"}};

  template <class T>
  static void supports(const assay::Transpose::Args<T>& args, assay::Context& /*context*/) {
    if (!args.moves()) return;
    const std::int64_t most = args.batch == 1 ? max_single_bytes : block_capacity();
    if (args.rows * args.cols > most / std::int64_t{sizeof(T)})
      assay::unsupported("needs a matrix of at most ", most, " bytes");
  }

  template <class T>
  static void run(const assay::Transpose::Args<T>& args, assay::Context& context) {
    if (!args.moves()) return;
    const std::int64_t each = args.rows * args.cols * sizeof(T);
    const std::int64_t to_fill_the_device = assay::ceil_div<std::int64_t>(args.batch, 512);
    const std::int64_t matrices =
        std::clamp<std::int64_t>((context.option("group_kib") << 10) / each, 1, to_fill_the_device);
    const std::int64_t bytes = matrices * each;
    const int threads = bytes > 64 << 10 ? 1024 : bytes > 32 << 10 ? 512 : 256;
    assay::cuda::Stream(context.stream)
        .launch(transpose_groups<T>,
                {assay::ceil_div(args.batch, matrices), threads, room_for(bytes)}, args.matrix,
                static_cast<int>(args.height), static_cast<int>(args.width),
                static_cast<int>(bytes / sizeof(T)),
                Swizzle(static_cast<int>(args.width), sizeof(Word<T>)));
  }
};

}  // namespace
}  // namespace transpose
ASSAY_VARIANT(assay::Transpose, transpose::BlockResident)
