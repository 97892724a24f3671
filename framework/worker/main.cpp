// The worker as a program of its own. With plugins in Python, it runs inside Python instead.
#include "worker/serve.hpp"

#include <cstdio>
#include <string_view>

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): the runner reports it.
  if (argc == 2 && std::string_view(argv[1]) == "serve") assay::serve();
  std::fputs("assay-worker is started by assay, not by hand\n", stderr);
  return 2;
}
