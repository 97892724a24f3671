/* The boundary between Assay and its plugins. These comments are the contract.
 *
 * A plugin is a shared object that exports one function, assay_plugin_entry. It holds a variant
 * (one way to do an operation) or an operation (the cases, the reference and the judge).
 *
 * Growth     Every struct but assay_message begins with its own size and only ever grows at the
 *            end. A field past `size` reads as zero, and zero always means "as before". Lists are
 *            arrays of pointers that end with NULL; a NULL list is an empty one.
 * Lifetime   What a plugin returns from assay_plugin_entry is static. What Assay passes to a call
 *            is borrowed until that call returns, unless the call's comment says otherwise.
 * Errors     A call returns an assay_status, and fills `message` unless that is ASSAY_OK. No
 *            exception or allocation crosses the boundary.
 * Threads    Assay makes one call at a time, from one thread.
 */
#ifndef ASSAY_ABI_H
#define ASSAY_ABI_H

/* NOLINTBEGIN(modernize-*): this header is C. */
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ASSAY_ABI_VERSION 1
#define ASSAY_MAX_RANK 8

typedef int32_t assay_status;
enum {
  ASSAY_OK = 0,
  ASSAY_UNSUPPORTED = 1, /* A valid problem that this variant does not support. */
  ASSAY_INVALID = 2,     /* The user's parameters or files are wrong. */
  ASSAY_UNAVAILABLE = 3, /* This machine cannot do it: too little memory, another GPU. */
  ASSAY_FAILED = 4
};

/* The text is null-terminated UTF-8. */
typedef struct assay_message {
  char text[1024];
} assay_message;

enum { ASSAY_DEVICE_CPU = 0, ASSAY_DEVICE_CUDA = 1 };

/* ---- Problems ------------------------------------------------------------------------------ */

/* Element types. C64 and C128 are pairs (real, imaginary) of F32 and of F64. */
enum {
  ASSAY_I8 = 1,
  ASSAY_U8 = 2,
  ASSAY_I16 = 3,
  ASSAY_U16 = 4,
  ASSAY_I32 = 5,
  ASSAY_U32 = 6,
  ASSAY_I64 = 7,
  ASSAY_U64 = 8,
  ASSAY_F32 = 9,
  ASSAY_F64 = 10,
  ASSAY_C64 = 11,
  ASSAY_C128 = 12,
  ASSAY_F16 = 13,
  ASSAY_BOOL = 14, /* One byte. */
  ASSAY_BF16 = 15
};

enum {
  ASSAY_PLAN_INPUT = 0, /* Read-only; seen by prepare and by run. */
  ASSAY_INPUT = 1,      /* Read-only; seen by run alone, and may differ from run to run. */
  ASSAY_OUTPUT = 2,     /* Seen by run alone; its initial contents are undefined. */
  ASSAY_IN_OUT = 3      /* Seen by run alone; an input that the output replaces. */
};

enum {
  ASSAY_MEMORY_DEVICE = 0, /* The memory of the device that the variant runs on. */
  /* Host memory; under CUDA it is mapped, at the same address. An input here is complete before the
   * call, while a device input may still be pending in the stream. */
  ASSAY_MEMORY_HOST = 1
};

/* A dense array. */
typedef struct assay_buffer {
  uint32_t size;
  int32_t type;
  int32_t access;
  int32_t memory;
  const char* name;
  int64_t rank;
  int64_t shape[ASSAY_MAX_RANK];
  /* Aligned to one element, to `alignment` and to the variant's declared alignment, and no further.
   * NULL where the call may not see this buffer. */
  void* data;
  /* NULL, or the name of an output of one I64 that says how much of the first axis is used. */
  const char* length_from;
  int64_t column_major; /* 0 if the last axis is the fastest, and 1 if the first is. */
  uint64_t alignment;   /* In bytes, up to 256, for elements that are used in groups; or 0. */
  /* NULL, or one letter per axis, for files whose axes have fixed meanings, as BART's do: x, y
   * and z for space, c for coils or other vectors on the same points, and '.' for any other. */
  const char* axes;
  /* 1 if this input stays valid when any one element, or any `alignment` bytes, is taken from the
   * input of another run_seed. The checker then tries inputs that differ in one place. */
  int64_t independent;
} assay_buffer;

enum { ASSAY_INTEGER = 0, ASSAY_REAL = 1, ASSAY_TEXT = 2 };

/* A named value. `kind` says which of the last three fields holds it. */
typedef struct assay_scalar {
  uint32_t size;
  int32_t kind;
  const char* name;
  int64_t integer;
  double real;
  const char* text;
} assay_scalar;

/* The operation's contract names the buffers and scalars, and fixes their order. */
typedef struct assay_problem {
  uint32_t size;
  const assay_buffer* const* buffers;
  const assay_scalar* const* scalars;
} assay_problem;

/* ---- Variants ------------------------------------------------------------------------------ */

enum {
  ASSAY_DETERMINISTIC = 1, /* The same input and alignment always give the same bits. */
  ASSAY_PEER = 2,          /* Only wraps a third-party library: a baseline, not a rival. */
  ASSAY_TUNED = 4,         /* The recommended variant on its device; supports every problem. */
  ASSAY_ALLOCATES = 8,     /* Allocates device memory beyond its workspace. */
  ASSAY_SYNCHRONISES = 16, /* Waits for the device, or works on a stream of its own. */
  ASSAY_DISPATCHES = 32    /* Only chooses among other variants: not a rival unless named. */
};

/* A tuning option: an integer from `least` to `most`. */
typedef struct assay_option {
  uint32_t size;
  const char* name;
  const char* help;
  int64_t preset;
  int64_t least;
  int64_t most;
  /* If `choice_count` is not 0, only these values are valid. They include the three above. */
  const int64_t* choices;
  uint64_t choice_count;
} assay_option;

typedef struct assay_call {
  uint32_t size;
  const assay_problem* problem;
  const assay_scalar* const* options; /* All of the variant's options, in its own order. */
  /* For prepare and run: device memory, aligned to 256 bytes. It is undefined before prepare, and
   * Assay does not touch it from then until the next prepare. */
  void* workspace;
  uint64_t workspace_bytes;
  void* stream; /* A cudaStream_t, or NULL on the CPU. */
  /* May be NULL. A run that calls begin_phase(phase_clock, "FFT") has the work that it enqueues
   * from then until the next such call reported under that name. A name may recur. */
  void (*begin_phase)(void* phase_clock, const char* name);
  void* phase_clock;
} assay_call;

/* The calls come in this order: supports, workspace_bytes, create, any number of (prepare, then
 * any number of runs), destroy. The first three see shapes and scalars but no data. Prepare and
 * run enqueue their work on the stream and return. The workspace and the plan-time inputs may move
 * or change before a prepare, and the other buffers before any run. Every call but run may be
 * NULL. */
typedef struct assay_variant {
  uint32_t size;
  int32_t device;
  const char* operation;
  const char* name;     /* Letters, digits and underscores. */
  const char* idea;     /* One line. */
  const char* accuracy; /* One of the operation's classes; NULL for its usual one. */
  uint64_t properties;
  uint64_t alignment; /* Bytes that its buffers must be aligned to, up to 256; or 0. */
  const assay_option* const* options;

  assay_status (*supports)(const assay_call* call, assay_message* message);
  assay_status (*workspace_bytes)(const assay_call* call, uint64_t* bytes, assay_message* message);
  assay_status (*create)(const assay_call* call, void** plan, assay_message* message);
  assay_status (*prepare)(void* plan, const assay_call* call, assay_message* message);
  assay_status (*run)(void* plan, const assay_call* call, assay_message* message);
  void (*destroy)(void* plan);

  /* A contract grows by extensions. A problem that uses one names it in the text scalar
   * "extension", and is given only to the variants that list it here. Names are separated by '|',
   * and NULL lists none. */
  const char* extensions;
} assay_variant;

/* ---- Operations ---------------------------------------------------------------------------- */

/* How a role's text files are read. */
enum {
  ASSAY_TEXT_IS_MATRIX = 1,     /* It has several columns, so 1,5 is two numbers. */
  ASSAY_TEXT_MAY_END_SHORT = 2, /* The last row may lack its last value, which is then 0. */
  /* A square Matrix Market file must be symmetric and tridiagonal. It comes as n rows of three: the
   * row's number from 1, the diagonal entry, and the entry to its right (0 in the last row). */
  ASSAY_TEXT_IS_TRIDIAGONAL = 4,
  ASSAY_TEXT_STARTS_AT_ZERO = 8 /* A lone 0 in the first line is data, not a header. */
};

/* Something that the user sets with --set, or a role for --input. */
typedef struct assay_parameter {
  uint32_t size;
  int32_t kind;
  const char* name;
  const char* help;
  const char* choices; /* For text: the valid words, separated by '|'; or NULL for any. */
  uint64_t text_form;  /* For a role: any of the flags above. */
  /* The values that Assay may draw, as in "0..2^38" or "default,1e-9..0.1": docs/operations.md has
   * the forms. NULL means all the choices, or else the default alone. An operation has a domain if
   * any parameter has a range. It refuses, in open, the combinations that it does not take. */
  const char* range;
  const char* preset; /* NULL, or the default, for the listing. */
  /* The values that a search for a verdict may draw, if fewer than `range` are worth timing. */
  const char* timed_range;
} assay_parameter;

/* `cases` has one sweep per line: space-separated key=value pairs, run in every combination of
 * their comma-separated values. Suite "quick" is the default of check, and "speed" that of bench,
 * and of decide if there is no domain. On the CPU, a suite "speed-cpu" takes the place of "speed".
 */
typedef struct assay_suite {
  uint32_t size;
  const char* name;
  const char* help;
  const char* cases;
} assay_suite;

typedef struct assay_request {
  uint32_t size;
  uint64_t seed; /* Seeds all generated data except the values of the run-time inputs. */
  /* The scalars are the parameters that were set. The buffers are the user's files in host memory,
   * named by role; they stay valid until the case is closed. */
  const assay_problem* given;
  /* Seeds the run-time inputs. Assay reopens a case with another seed to run a plan on new data. */
  uint64_t run_seed;
} assay_request;

/* Owned by the operation, and valid until it is closed. */
typedef struct assay_case {
  uint32_t size;
  const assay_problem* problem; /* Has no data. Its first output is the result of `assay run`. */
  const char* label;            /* key=value pairs that reproduce this case, defaults included. */
  double items;                 /* What one run handles, counted in the operation's unit. */
  double bytes;                 /* The minimum memory traffic that one run needs. */
  double flops;                 /* The minimum arithmetic that one run needs. */
  int32_t flop_type;            /* The precision of `flops`: ASSAY_F32 or ASSAY_F64. */
  uint64_t judge_bytes;         /* Memory that expect and judge will take, on their device. */
  void* state;
  /* Roughly how many nanoseconds one core takes for a plain run and its reference; or 0 to have it
   * estimated from the work. It sizes the drawn cases, so it must not depend on the machine. */
  double cost;
} assay_case;

/* Filled in by the judge; Assay sets `size` and zeroes the rest. */
typedef struct assay_judgement {
  uint32_t size;
  int32_t passed;
  double error_share;   /* The largest error, as a fraction of its bound. */
  assay_message reason; /* On failure, says what is wrong and where. */
  /* The largest error relative to the true value, where meaningful. Unlike error_share, it can
   * be compared between accuracy classes. */
  double relative_error;
} assay_judgement;

/* An operation for the CPU is given host pointers, and serves variants on any device. It may have
 * a companion: a second plugin of the same name for ASSAY_DEVICE_CUDA, which is given the device's
 * own pointers and so can make and judge large cases there. Calls finish their work before they
 * return. None may be NULL. */
typedef struct assay_operation {
  uint32_t size;
  int32_t device;
  const char* name;
  const char* summary;
  const char* unit;       /* What `items` counts, in the plural. */
  const char* accuracies; /* The accuracy classes, weakest first, separated by '|'. */
  const assay_parameter* const* parameters;
  const assay_parameter* const* inputs; /* The first is the default role. */
  const assay_suite* const* suites;

  /* Validates the request and describes the case. It is fast and generates no data. */
  assay_status (*open)(const assay_request* request, const assay_case** opened,
                       assay_message* message);
  /* Writes one input, with the same values every time. */
  assay_status (*fill)(const assay_case* opened, const assay_buffer* buffer,
                       assay_message* message);
  /* Called once, on the filled inputs, before any variant runs: makes the reference. */
  assay_status (*expect)(const assay_case* opened, const assay_problem* problem,
                         assay_message* message);
  /* Judges the outputs of a variant that claims the class `accuracy`. Outputs with the same bits
   * are not judged twice. The buffers may have moved since expect. */
  assay_status (*judge)(const assay_case* opened, const assay_problem* problem,
                        const char* accuracy, assay_judgement* judgement, assay_message* message);
  void (*close)(const assay_case* opened);

  const char* usual_accuracy; /* The class of a variant that names none; NULL for the weakest. */
} assay_operation;

/* ---- The exported symbol ------------------------------------------------------------------- */

typedef struct assay_plugin {
  uint32_t size;
  uint32_t abi_version;         /* ASSAY_ABI_VERSION. */
  const assay_variant* variant; /* Exactly one of these two is set. */
  const assay_operation* operation;
  /* How the plugin was built, for the results file; each may be NULL. ASSAY_BUILD_INFO of
   * <assay/build_info.h> gives all three. */
  const char* compiler;
  const char* flags;
  const char* architectures; /* As in __CUDA_ARCH_LIST__: "800,900". */
} assay_plugin;

__attribute__((visibility("default"))) const assay_plugin* assay_plugin_entry(void);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
