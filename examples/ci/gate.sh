#!/usr/bin/env bash
# Usage: gate.sh FILTER OLD_PLUGINS NEW_PLUGINS [COMPARE_OPTION...]
#
# Fails if a new variant is wrong, cannot run, has vanished, or is anywhere over MARGIN percent
# (default 10) slower than the old variant of the same name. BUDGET, if it is set, is the number of
# seconds to spend. It leaves check.html, and junit.xml for the CI system.
set -euo pipefail
filter=$1 old=$2 new=$3

if [[ ! -e $old ]]; then
  echo "gate.sh: $old: there is no such file or folder" >&2
  exit 2
fi
if [[ -n $(find "$old" -maxdepth 2 -name '*.so') ]]; then
  question=(compare "$old" "$new" "$filter" --margin "${MARGIN:-10}" "${@:4}")
else
  echo "The old build has no plugin, so the new one is only checked."
  question=(check "$filter" --plugin "$new")
fi
status=0
assay "${question[@]}" --require "$filter" ${BUDGET:+--budget "$BUDGET"} \
  --results gate.json --html check.html --format junit >junit.xml || status=$?
((status > 1)) || assay report gate.json --format markdown | tee -a "${GITHUB_STEP_SUMMARY:-/dev/null}"
exit "$status"
