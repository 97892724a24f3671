#include "bisection/divide/attempt.hpp"

#include "bisection/common/host_frame.hpp"
#include "bisection/divide/threads.hpp"

#include <gmock/gmock.h>

#include <functional>
#include <vector>

namespace bisection::divide {
namespace {

using testing::ElementsAre;

constexpr int batch_order = 14'200;
using Diagonal = std::function<double(int)>;

/// Returns how many eigenvalues of each matrix are left to the search. Every coupling is 1.
std::vector<int> left_of(const Diagonal& first, const Diagonal& second) {
  constexpr int rows = 2 * batch_order;
  std::vector<double> diagonal(rows);
  for (int i = 0; double& entry : diagonal) {
    entry = i < batch_order ? first(i) : second(i);
    ++i;
  }
  const std::vector<double> offdiagonal(rows - 2, 1);
  std::vector<double> values(rows);
  std::int64_t found[2];
  Args<double> args{};
  args.n = args.end = batch_order;
  args.batch = 2;
  args.diagonal = {diagonal.data(), rows};
  args.offdiagonal = {offdiagonal.data(), rows - 2};
  args.values = {values.data(), rows};
  args.found = {found, 2};

  Frame<double> frames[2];
  set_up_all(args, frames);
  struct alignas(256) Block {
    std::byte bytes[256];
  };
  std::vector<Block> memory(rows);
  assay::Workspace workspace(memory.data(), memory.size() * sizeof(Block));
  Attempt<double> attempt(args, frames, gpu_costs, workspace);
  attempt.solve(Threads{});
  return {attempt.rest()[0].found(), attempt.rest()[1].found()};
}

double disordered(int row) { return 5 * std::sin(1.0 * row * row); }

TEST(Attempt, FinishesLocalisedMatrices) {
  EXPECT_THAT(left_of(disordered, [](int row) { return row; }), ElementsAre(0, 0));
}

TEST(Attempt, DoesNotBeginABatchThatIsHalfToeplitz) {
  EXPECT_THAT(left_of(disordered, [](int /*row*/) { return 2; }),
              ElementsAre(batch_order, batch_order));
}

TEST(Attempt, GivesUpOnlyOnTheMatrixThatMisledTheEstimate) {
  EXPECT_THAT(left_of(disordered, [](int row) { return 0.4 * std::abs(row % 41 - 20); }),
              ElementsAre(0, batch_order));
}

}  // namespace
}  // namespace bisection::divide
