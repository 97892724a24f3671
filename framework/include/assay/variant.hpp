// The kit for authors of variants: write a struct, and end the file with ASSAY_VARIANT.
//
//   struct Mine {
//     static constexpr assay::About about{.idea = "one line"};
//     template <class T>
//     static void run(const assay::Spread::Args<T>& args, assay::Context& context);
//   };
//   ASSAY_VARIANT(assay::Spread, Mine)
//
// A variant that needs more adds any of these, with the same two parameters:
//   supports    calls assay::unsupported for a problem that it does not support
//   reserve     takes from context.workspace what prepare and run will take, to declare its size
//   create      sets up from the shapes alone; the struct lives until the plan is destroyed
//   prepare     does reusable work on the plan-time inputs
// Tuning options are `static constexpr assay::Option options[]`, read by context.option(name).
// context.specialise turns those that are lists of choices into template arguments.
#pragma once

#include <assay/abi.h>
#include <assay/build_info.h>
#include <assay/error.hpp>
#include <assay/portable.hpp>
#include <assay/problem.hpp>

#include <initializer_list>
#include <memory>
#include <string_view>

namespace assay {

/// What a variant declares. See assay_variant and the properties in abi.h.
struct About {
  const char* idea = "";
  bool deterministic = false;
  bool peer = false;
  bool tuned = false;
  bool allocates = false;
  bool synchronises = false;
  const char* accuracy = nullptr;
  std::uint64_t alignment = 0;
  bool dispatches = false;
  const char* extensions = nullptr;
};

/// An integer from `least` to `most`, or one of a list that `one_of` gives.
struct Option {
  static constexpr std::size_t max_choices = 64;

  const char* name;
  std::int64_t preset;
  std::int64_t least;
  std::int64_t most;
  const char* help;
  std::int64_t choices[max_choices] = {};
  std::size_t choice_count = 0;
};

/// Returns an option that takes only the listed values. A wrong list does not compile.
constexpr Option one_of(const char* name, std::int64_t preset,
                        std::initializer_list<std::int64_t> choices, const char* help) {
  Option option{name, preset, preset, preset, help};
  bool has_preset = false;
  if (choices.size() > Option::max_choices) invalid("an option can have at most 64 choices");
  for (const std::int64_t choice : choices) {
    option.choices[option.choice_count++] = choice;
    option.least = choice < option.least ? choice : option.least;
    option.most = choice > option.most ? choice : option.most;
    has_preset = has_preset || choice == preset;
  }
  if (!has_preset) invalid("an option's default must be among its choices");
  return option;
}

/// A bump allocator for the workspace. The same calls to `take` give the same arrays every time.
class Workspace {
 public:
  /// If `memory` is null, it only counts bytes.
  Workspace(void* memory, std::uint64_t capacity)
      : memory_(static_cast<std::byte*>(memory)), capacity_(capacity) {}

  template <class T>
  Span<T> take(std::int64_t count) {
    const std::uint64_t offset = ceil_div(used_, alignment) * alignment;
    used_ = offset + static_cast<std::uint64_t>(count) * sizeof(T);
    if (memory_ == nullptr) return {nullptr, count};
    if (used_ > capacity_) throw Error(ASSAY_FAILED, "takes more workspace than it reserved");
    return {reinterpret_cast<T*>(memory_ + offset), count};
  }
  std::uint64_t used_bytes() const { return used_; }

 private:
  static constexpr std::uint64_t alignment = 256;
  std::byte* memory_;
  std::uint64_t capacity_;
  std::uint64_t used_ = 0;
};

/// What a call is given besides the problem.
class Context {
 public:
  explicit Context(const assay_call& call)
      : workspace(call.workspace, call.workspace_bytes),
        stream(call.stream),
        options_(call.options) {
    if (call.size <= offsetof(assay_call, phase_clock)) return;
    begin_phase_ = call.begin_phase;
    phase_clock_ = call.phase_clock;
  }

  std::int64_t option(std::string_view name) const { return detail::named(options_, name).integer; }

  /// Names the work that run enqueues from here on, for reports to split its time by.
  void begin_phase(const char* name) const {
    if (begin_phase_ != nullptr) begin_phase_(phase_clock_, name);
  }

  /// Calls `body`, a template, with the value of each option that is a list, in their order:
  ///   context.specialise<options>([&]<int Tile, int Unroll>() { sum<Tile, Unroll>(args); });
  /// The body is compiled for every combination.
  template <const auto& Options, class Body>
  void specialise(Body body) const {
    choose<Options, 0, 0>(body);
  }

  Workspace workspace;
  void* stream;  ///< A cudaStream_t, or null on the CPU.

 private:
  /// `Chosen` holds the values of the lists before option `Index`, which is not one of its first
  /// `Choice` choices.
  template <const auto& Options, std::size_t Index, std::size_t Choice, std::int64_t... Chosen,
            class Body>
  void choose(Body& body) const {
    if constexpr (Index == std::size(Options)) {
      body.template operator()<Chosen...>();
    } else if constexpr (Options[Index].choice_count == 0) {
      choose<Options, Index + 1, 0, Chosen...>(body);
    } else if constexpr (Choice == Options[Index].choice_count) {
      invalid(Options[Index].name, "=", option(Options[Index].name), " is not among its choices");
    } else if (option(Options[Index].name) == Options[Index].choices[Choice]) {
      choose<Options, Index + 1, 0, Chosen..., Options[Index].choices[Choice]>(body);
    } else {
      choose<Options, Index, Choice + 1, Chosen...>(body);
    }
  }

  const assay_scalar* const* options_;
  decltype(assay_call::begin_phase) begin_phase_ = nullptr;
  void* phase_clock_ = nullptr;
};

namespace detail {

/// The C table of `Variant`. `Contract::visit` turns a problem into typed arguments.
template <class Contract, class Variant>
class VariantTable {
 public:
  VariantTable(const char* name, std::int32_t device) {
    constexpr About about = Variant::about;
    if constexpr (requires { Variant::options; }) {
      for (const Option& o : Variant::options) {
        options_.add({0, o.name, o.help, o.preset, o.least, o.most, o.choices, o.choice_count});
      }
    }
    const auto flag = [](bool set, std::uint64_t bit) { return set ? bit : 0; };
    variant_.size = sizeof variant_;
    variant_.device = device;
    variant_.operation = Contract::name;
    variant_.name = name;
    variant_.idea = about.idea;
    variant_.accuracy = about.accuracy;
    variant_.properties =
        flag(about.deterministic, ASSAY_DETERMINISTIC) | flag(about.peer, ASSAY_PEER) |
        flag(about.tuned, ASSAY_TUNED) | flag(about.allocates, ASSAY_ALLOCATES) |
        flag(about.synchronises, ASSAY_SYNCHRONISES) | flag(about.dispatches, ASSAY_DISPATCHES);
    variant_.alignment = about.alignment;
    variant_.extensions = about.extensions;
    variant_.options = options_.get();
    variant_.supports = [](const assay_call* call, assay_message* message) {
      return dispatch(Step::supports, nullptr, call, message);
    };
    variant_.workspace_bytes = [](const assay_call* call, std::uint64_t* bytes,
                                  assay_message* message) {
      return dispatch(Step::reserve, bytes, call, message);
    };
    variant_.create = [](const assay_call* call, void** plan, assay_message* message) {
      return dispatch(Step::create, static_cast<void*>(plan), call, message);
    };
    if constexpr (has_prepare<Both>) {
      variant_.prepare = [](void* plan, const assay_call* call, assay_message* message) {
        return dispatch(Step::prepare, plan, call, message);
      };
    }
    variant_.run = [](void* plan, const assay_call* call, assay_message* message) {
      return dispatch(Step::run, plan, call, message);
    };
    variant_.destroy = [](void* plan) { delete static_cast<Variant*>(plan); };
  }

  const assay_plugin* plugin() const { return &plugin_; }

 private:
  enum class Step { supports, reserve, create, prepare, run };

  /// All the steps share one visit, because each visit is compiled for every type and operator.
  /// `target` is the plan, or for reserve and create the place for their result.
  static assay_status dispatch(Step step, void* target, const assay_call* call,
                               assay_message* message) {
    return guarded(message, [&] {
      Context context(*call);
      Contract::visit(Problem(*call->problem), [&](const auto& args) {
        if constexpr (requires(Variant & variant) { variant.run(args, context); }) {
          take_step(step, target, args, context);
        } else {
          unsupported("has no code for this type or operator");
        }
      });
    });
  }

  template <class Args>
  [[gnu::noinline]] static void take_step(Step step, void* target, const Args& args,
                                          Context& context) {
    if (step == Step::run) {
      static_cast<Variant*>(target)->run(args, context);
    } else if (step == Step::prepare) {
      if constexpr (has_prepare<Both>) static_cast<Variant*>(target)->prepare(args, context);
    } else if (step == Step::supports) {
      if constexpr (has_supports<Both>) Variant::supports(args, context);
    } else if (step == Step::reserve) {
      if constexpr (has_reserve<Both>) Variant::reserve(args, context);
      *static_cast<std::uint64_t*>(target) = context.workspace.used_bytes();
    } else {
      auto variant = std::make_unique<Variant>();
      if constexpr (has_create<Both>) variant->create(args, context);
      *static_cast<void**>(target) = variant.release();
    }
  }

  // A member that exists must compile: a wrong signature is an error, not a skipped step.
  struct Hooks {
    int supports, reserve, create, prepare;
  };
  struct Both : Variant, Hooks {};
  template <class B>
  static constexpr bool has_supports = !requires {
    &B::supports;
  };
  template <class B>
  static constexpr bool has_reserve = !requires {
    &B::reserve;
  };
  template <class B>
  static constexpr bool has_create = !requires {
    &B::create;
  };
  template <class B>
  static constexpr bool has_prepare = !requires {
    &B::prepare;
  };

  List<assay_option> options_;
  assay_variant variant_{};
  assay_plugin plugin_{sizeof(assay_plugin), ASSAY_ABI_VERSION, &variant_, nullptr,
                       ASSAY_BUILD_INFO};
};

}  // namespace detail
}  // namespace assay

/// Exports the variant. assay_add_variant() supplies its name and device.
#define ASSAY_VARIANT(Contract, Variant)                                                    \
  extern "C" const assay_plugin* assay_plugin_entry() {                                     \
    static const assay::detail::VariantTable<Contract, Variant> table(ASSAY_PLUGIN_NAME,    \
                                                                      ASSAY_PLUGIN_DEVICE); \
    return table.plugin();                                                                  \
  }
