// A variant of nufft that is made from variants of spread and interp.
#pragma once

#include "design.hpp"
#include "linkable/rule.hpp"

#include <assay/variant.hpp>

#include <memory>

namespace nufft {

struct Parts {
  assay::library::Rule spread;
  assay::library::Rule interp;
};

struct Arrays {
  const void* points;
  const void* frequencies;
  const void* input;
  void* result;
};

/// The steps of one transform. Constructing it only lays out its workspace.
class Pipeline {
 public:
  virtual ~Pipeline() = default;
  virtual std::int64_t workspace_bytes() const = 0;
  virtual void create() = 0;
  virtual void prepare(const Arrays& arrays, std::byte* workspace, void* stream) = 0;
  virtual void run(const Arrays& arrays, std::byte* workspace, const assay::Context& context) = 0;
};

/// cpu/ and cuda/ each define this, and a plugin links one of them.
std::unique_ptr<Pipeline> make_pipeline(const Sizes& sizes, const Parts& parts,
                                        const assay::Context& context);

inline constexpr assay::Option sigma_option =
    assay::one_of("sigma_percent", 0, {0, 125, 150, 200},
                  "the upsampling factor, in hundredths; 0 chooses by an estimate of the time");

inline constexpr assay::Option width_option{
    "least_width", 2, 2, 16, "the kernel has at least this many cells, even if tol needs fewer"};

constexpr assay::Option batch_option(std::int64_t preset) {
  return {"batch_kib", preset, 0, std::int64_t{1} << 30,
          "vectors are transformed together while their grids fit this"};
}

inline constexpr assay::Option cpu_options[] = {sigma_option, batch_option(8 << 10), width_option};
inline constexpr assay::Option cuda_options[] = {
    sigma_option,
    batch_option(32 << 10),
    {"pruned_cells", 1 << 21, 0, std::int64_t{1} << 40,
     "from this size on, the FFT skips the planes that hold no mode"},
    width_option};

template <const Parts& (*PartsOf)()>
struct Composed {
  template <class T>
  using Args = assay::Nufft::Args<T>;

  template <class T>
  static void supports(const Args<T>& args, assay::Context& context) {
    make_pipeline(args, PartsOf(), context);
  }

  template <class T>
  static void reserve(const Args<T>& args, assay::Context& context) {
    workspace_of(*make_pipeline(args, PartsOf(), context), context);
  }

  template <class T>
  void create(const Args<T>& args, assay::Context& context) {
    pipeline = make_pipeline(args, PartsOf(), context);
    pipeline->create();
  }

  template <class T>
  void prepare(const Args<T>& args, assay::Context& context) {
    pipeline->prepare(arrays_of(args), workspace_of(*pipeline, context), context.stream);
  }

  template <class T>
  void run(const Args<T>& args, assay::Context& context) {
    pipeline->run(arrays_of(args), workspace_of(*pipeline, context), context);
  }

  static std::byte* workspace_of(const Pipeline& steps, assay::Context& context) {
    return context.workspace.take<std::byte>(steps.workspace_bytes()).data();
  }

  template <class T>
  static Arrays arrays_of(const Args<T>& args) {
    return {args.points.data(), args.frequencies.data(), args.input.data(), args.result.data()};
  }

  std::unique_ptr<Pipeline> pipeline;
};

}  // namespace nufft
