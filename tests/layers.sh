#!/usr/bin/env bash
# Plants forbidden includes in a copy of the sources, and expects .ci/layers.py to name each one.
set -euo pipefail
source=$(realpath "$(dirname "$0")/..")
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -r "$source"/{framework,plugins,reference} "$copy"
"$source/.ci/layers.py" "$copy"

while read -r file header; do
  echo "#include \"$header\"" >"$copy/$file"
  "$source/.ci/layers.py" "$copy" 2>"$copy/said" && exit 1
  grep -Fx "$file may not include $header" "$copy/said"
  rm "$copy/$file"
done <<'END'
framework/report/new.cpp runner/runner.hpp
framework/worker/check/new.hpp ../../runner/runner.hpp
framework/base/new.cpp model/results.hpp
plugins/scan/new.cuh base/text.hpp
reference/common/new.hpp linkable/rule.hpp
plugins/scan/new.cuh ../../reference/common/draws.hpp
END
