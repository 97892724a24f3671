// What the CUDA libraries say when CUDA fails. The test runs with every device hidden.
#include <assay/bisection.h>
#include <assay/reduce.h>
#include <assay/scan.h>
#include <assay/spread.h>
#include <assay/transpose.h>

#include <gmock/gmock.h>

#include <array>

namespace {

void expect_device_error(assay_call_status status, const char* (*message)()) {
  EXPECT_EQ(status, ASSAY_CALL_DEVICE_ERROR);
  EXPECT_THAT(message(), testing::ContainsRegex("CUDA|stub|driver"));
}

TEST(WithoutADevice, EveryLibraryGivesTheCause) {
  std::array<double, 6> in{};
  std::array<double, 6> out{};
  expect_device_error(assay_reduce(ASSAY_NUMBER_F64, ASSAY_OPERATOR_SUM, 1, 6, 1, in.data(),
                                   nullptr, out.data(), nullptr, 0, nullptr),
                      assay_reduce_message);
  expect_device_error(assay_scan(ASSAY_NUMBER_F64, ASSAY_OPERATOR_SUM, 0, 6, in.data(), out.data(),
                                 nullptr, 0, nullptr),
                      assay_scan_message);
  expect_device_error(
      assay_transpose(ASSAY_TRANSPOSE_ROW_MAJOR, 2, 3, 8, out.data(), nullptr, 0, nullptr, 0),
      assay_transpose_message);

  const assay_bisection_problem matrix{.type = ASSAY_NUMBER_F64, .n = 3, .batch = 1};
  int64_t found = 0;
  expect_device_error(
      assay_bisection(&matrix, in.data(), &in[3], out.data(), &found, nullptr, 0, nullptr),
      assay_bisection_message);

  const assay_spread_problem line{ASSAY_NUMBER_F64, 1, {16}, 1, 1, 2, 4.4, 1};
  std::vector<char> workspace(1 << 24);
  expect_device_error(
      assay_spread_prepare(&line, in.data(), workspace.data(), workspace.size(), nullptr),
      assay_spread_message);
}

}  // namespace
