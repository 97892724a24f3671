// The deepest nesting of brackets so far in each line of a text, by a scan with an operator of our
// own. The operator is not commutative, and the iterators make and unpack its items on the fly.
#include "support.cuh"

#include <assay/cuda/scan.cuh>

#include <string>

struct Nesting {
  struct Item {
    int change;   ///< The brackets opened, less those closed.
    int deepest;  ///< The most that `change` has been.
  };

  __host__ __device__ static Item identity() { return {0, 0}; }
  __device__ Item operator()(Item first, Item second) const {
    return {first.change + second.change, max(first.deepest, first.change + second.deepest)};
  }
};

struct FromLetters {
  __device__ Nesting::Item operator[](std::int64_t i) const {
    const int change = text[i] == '(' ? 1 : text[i] == ')' ? -1 : 0;
    return {change, max(change, 0)};
  }
  const char* text;
};

struct ToDigits {
  __device__ ToDigits operator[](std::int64_t i) const { return {digits + i}; }
  __device__ void operator=(Nesting::Item item) const {
    *digits = static_cast<char>('0' + item.deepest);
  }
  char* digits;
};

int main() {
  return guarded([] {
    std::string lines =
        "(a)((b)c)"
        "x(((y)))";
    const auto text = on_device(std::vector(lines.begin(), lines.end()));
    const auto starts = on_device(std::vector<std::int64_t>{0, 9, 17});

    const assay::cuda::Scanner scanner(Nesting{}, std::ssize(lines), 2, starts.get());
    const auto workspace = on_device(std::vector<char>(scanner.workspace_bytes()));
    scanner.inclusive(FromLetters{text.get()}, ToDigits{text.get()}, workspace.get(), nullptr);

    assay::cuda::check(cudaMemcpy(lines.data(), text.get(), lines.size(), cudaMemcpyDefault));
    std::printf("%s\n%s\n", lines.substr(0, 9).c_str(), lines.substr(9).c_str());
  });
}
